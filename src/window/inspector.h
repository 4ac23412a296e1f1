// What the window shows of a mailbox, and how the keys and the pointer change that. It belongs to
// the window's thread, which holds the mailbox's lock around each call.
#pragma once

#include "window/mailbox.h"

// A slice of a frame.
typedef struct {
  int64_t set; // Its serial.
  int output;
  int64_t slice;
} SliceKey;

// Each choice outlasts a run that has no such job, output, slice or channel.
typedef struct {
  const Mailbox *mailbox;
  int job;
  int output;       // NONE follows the final image.
  Line output_name; // It counts before the number, since an edit may put other outputs first.
  int64_t slice;
  int channel; // Or ALL_CHANNELS.

  int copies;       // Across and down.
  double zoom;      // At 1, they just fit the window.
  double centre[2]; // What is in the middle of the window, from 0 to 1 over the picture.

  bool has_pointer;
  double pointer[2]; // In the window.
  SliceKey loaded;   // Into the window.
  bool wants_to_close;
} Inspector;

extern const char inspector_keys[]; // In a line.

Inspector inspector_start(const Mailbox *mailbox);
void inspector_handle(Inspector *inspector, WindowEvent event);

// Gives the window the chosen picture, unless it has that one, and says how to draw it.
WindowView inspector_prepare(Inspector *inspector);

Line inspector_title(const Inspector *inspector);
