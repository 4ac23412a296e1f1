// Helpers for algorithms over a height field, whose input 0 is the heights.
#pragma once

#include "plan/algorithm.h"

#define HEIGHT_KEY(at)                                                                             \
  "height", &param_widths, at, -1000, 1000,                                                        \
      .fallback = "0.05", .placeholder = "HEIGHT",                                                 \
      .help = "How high the value 1 stands, in picture widths"

// Returns the image's luma, negated if `height` is negative.
const Node *heights_upright(Graph *graph, Image image, double height);

// Adds the node's measurement, which finds the range of each input, and fails the job before the
// node starts if an input has NaN or infinity. It also warns if the relief suggests a wrong unit.
// `others` names the inputs after the first in messages, and must be a string literal.
const Node *heights_measure(Graph *graph, const Node *node, double height, const char *others);

// Returns how far the highest point lies above `base`, or 0 if that is too small to divide by.
double heights_above(const Workspace *space, float base);

// Loads a slice of the heights, rescaled to 1 at or below `base` and 2 at the highest point.
Map heights_load(Workspace *space, int64_t slice, float base);
