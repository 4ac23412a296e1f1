// An image is a node for each channel, with a description of what the channels hold.
#pragma once

#include "graph/node.h"

// The scale of an image's values, as far as its file tells.
typedef enum {
  UNITS_NOMINAL,  // About 0..1.
  UNITS_UNKNOWN,  // Much of the file lies well outside that range.
  UNITS_MEASURED, // Likewise, and the file says that it holds measurements, such as metres.
} Units;

// A node for each channel, so that no kernel needs to know about colour; and what those channels
// hold, which decides how they are averaged, moved and written. A step that changes the nodes in
// place keeps the rest, and a new image is data.
typedef struct {
  int channels; // 1, 3 or 4.
  const Node *nodes[MAX_CHANNELS];
  Meaning meaning;
  Units units;
  bool is_from_grey_file; // Its file has several channels, but they are all equal.
  // For the fields of tiles and stamps: pixels whose ids differ are never averaged. Else NULL.
  const Node *tile_ids;
  const struct ImageField *fields; // A list; may be NULL.
} Image;

// A further image that a step gives beside its result, as NAME.FIELD.
typedef struct ImageField {
  const struct ImageField *next;
  const char *name;
  Image image;
} ImageField;
