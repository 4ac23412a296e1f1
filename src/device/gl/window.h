// A window that shows one picture, with a context of its own. Use it from the main thread, unless a
// function says otherwise. Positions and sizes are in screen pixels, from the window's top left.
#pragma once

#include "device/gl/gl.h"

typedef struct GlWindow GlWindow;

typedef enum {
  EVENT_KEY,
  EVENT_POINT, // The pointer has moved,
  EVENT_DRAG,  // or has moved with a button down.
  EVENT_LEAVE,
  EVENT_SCROLL,
  EVENT_CLOSE,
} WindowEventKind;

// The keys that type no character.
enum { KEY_LEFT = -7, KEY_RIGHT, KEY_UP, KEY_DOWN, KEY_PAGE_UP, KEY_PAGE_DOWN, KEY_ESCAPE };

typedef struct {
  WindowEventKind kind;
  int key;     // A character, or a KEY_ constant.
  double x, y; // The pointer's position; for EVENT_SCROLL, the notches that the wheel has turned.
} WindowEvent;

typedef void WindowListener(void *context, WindowEvent event);

// The listener is called within window_wait. Returns NULL on failure.
GlWindow *window_open(WindowListener *listener, void *context, Error *error);
void window_close(GlWindow *window); // Close every other context first.
void window_hide(GlWindow *window);

// Sleeps until there are events, or until window_wake is called.
void window_wait(GlWindow *window);

// Any thread may call these three.
void window_wake(GlWindow *window);
MainThread *window_main_thread(GlWindow *window);
int window_max_side(const GlWindow *window); // The longest side of a picture.

Size window_size(const GlWindow *window); // At least 1x1.
void window_set_title(GlWindow *window, const char *title);

// Uploads a picture of 1, 3 or 4 interleaved channels, which replaces the previous picture.
void window_load(GlWindow *window, const float *pixels, Size size, int channels);

// The window's context, for drawing a picture with fragment passes.
Device window_device(const GlWindow *window);

// Makes such a picture replace the previous one. It must have the window's size, and last until
// another replaces it.
void window_show_texture(GlWindow *window, const Texture *texture);

enum { ALL_CHANNELS = -1 };

// How the picture is drawn. A zeroed view draws only the background.
typedef struct {
  double left, top, width, height; // The picture's rectangle in the window.
  double texels[2];                // The texels across and down it. The last may be partial.
  int copies;                      // 1, or 3 for a 3x3 repeat centred on the rectangle.
  int channel;                     // The channel to draw as grey, or ALL_CHANNELS.
  bool premultiplied;
} WindowView;

// Does nothing if the window already shows this view.
bool window_draw(GlWindow *window, WindowView view, Error *error);
