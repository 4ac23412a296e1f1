// An image is a node for each channel, with a description of what the channels hold.
#pragma once

#include "graph/node.h"

// The scale of an image's values, as far as its file tells.
typedef enum {
  UNITS_NOMINAL,  // About 0..1.
  UNITS_UNKNOWN,  // Much of the file lies well outside that range.
  UNITS_MEASURED, // As UNITS_UNKNOWN, and the file says that it holds measurements, such as metres.
} Units;

// The units of a colour whose channels have units `a` and `b`. One stretch serves all the channels
// of a file, and would flatten a channel of 0..1 beside metres. So such a colour is not stretched.
static inline Units units_of_channels(Units a, Units b) {
  return a == b ? a : UNITS_UNKNOWN;
}

// Each channel is a separate node, so kernels need not know about colour. The other members decide
// how the channels are averaged, moved and written. A step that only replaces the nodes keeps those
// members. A new image has the usage "data".
typedef struct {
  int channels; // 1, 3 or 4.
  const Node *nodes[MAX_CHANNELS];
  Meaning meaning;
  // Not part of a node's Lineage, because the step decides it and not the kernel: a product keeps
  // metres within a weighted blur, and loses them in a user's formula.
  Units units;
  bool is_from_grey_file; // The source file has several channels, but they are all equal.
  // Set in the fields of tiles and stamps, else NULL. Pixels whose ids differ are never averaged.
  const Node *tile_ids;
  const struct ImageField *fields; // A list; may be NULL.
  const struct Material *material; // If the image is a material's albedo, its other maps; or NULL.
} Image;

// An extra image that a step gives beside its result. The user writes it as NAME.FIELD.
typedef struct ImageField {
  const struct ImageField *next;
  const char *name;
  Image image;
} ImageField;
