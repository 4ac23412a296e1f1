// What the steps share that read anywhere in the picture.
#pragma once

#include "graph/graph.h"

// Their kernels index a whole input with 32 bits.
bool gather_check_size(const Picture *picture, Error *error);

// For an operation whose parameters start with two ints: the first pixel of its rectangle.
void gather_place(const Node *node, const Placement *at, void *params);

static inline Size half_size(Size size) {
  return (Size){divide_up(size.width, 2), divide_up(size.height, 2)};
}

// Gives the node `count` inputs: that one, and then each half the size of the last.
void gather_add_levels(Graph *graph, Node *node, const Node *largest, int count);
