// Chooses which part of a mailbox the window shows, and handles the keys and the pointer. The
// inspector belongs to the window's thread, which holds the mailbox's lock around each call.
#pragma once

#include "window/lit_view.h"
#include "window/mailbox.h"

// A slice of a frame.
typedef struct {
  int64_t set; // FrameSet.serial.
  int output;
  int64_t slice;
} SliceKey;

// The user's choices are kept even through a run that has no such job, output, slice or channel.
typedef struct {
  const Mailbox *mailbox;
  int job;
  int output;       // NONE follows the final image.
  Line output_name; // Takes priority over `output`, since an edit may renumber the outputs.
  int64_t slice;
  int channel; // Or ALL_CHANNELS.

  int copies;       // Across and down.
  double zoom;      // At 1, all the copies just fit the window.
  double centre[2]; // The point at the window's centre, from 0 to 1 over the picture.

  LitView *lit;
  LitCamera camera;
  bool shows_lit; // As of the last inspector_prepare.

  bool has_pointer;
  double pointer[2]; // In the window.
  SliceKey loaded;   // The slice that the window has uploaded.
  bool wants_to_close;
} Inspector;

extern const char inspector_keys[]; // One line of help on the controls.

Inspector inspector_start(const Mailbox *mailbox, LitView *lit);
void inspector_handle(Inspector *inspector, WindowEvent event);

// Uploads the chosen picture if the window does not have it yet, and returns how to draw it. If
// it sets `shows_lit`, the caller must call lit_view_draw first, which needs no lock.
WindowView inspector_prepare(Inspector *inspector);

Line inspector_title(const Inspector *inspector);
