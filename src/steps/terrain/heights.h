// What the algorithms over a height field share. Their input 0 is the heights.
#pragma once

#include "plan/algorithm.h"

#define HEIGHT_KEY(at)                                                                             \
  "height", &param_widths, at, -1000, 1000,                                                        \
      .fallback = "0.05", .placeholder = "HEIGHT",                                                 \
      .help = "How high the value 1 stands, in picture widths"

// The image's luma, turned over if the height of the value 1 is negative.
const Node *heights_upright(Graph *graph, Image image, double height);

// The node's measurement: it finds the range of each input, and fails the job before the node
// starts if one has NaN or infinity. It warns of a relief that suggests a wrong unit. `others`
// names the inputs after the first, and must be a literal.
const Node *heights_measure(Graph *graph, const Node *node, double height, const char *others);

// How far the highest point lies above `base`; 0 if that is too little to work with.
double heights_above(const Workspace *space, float base);

// A slice of the heights, from 1 at or below `base` to 2 at the highest point.
Map heights_load(Workspace *space, int64_t slice, float base);
