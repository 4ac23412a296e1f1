// Helpers for steps that read anywhere in the picture.
#pragma once

#include "graph/graph.h"

// Refuses a picture that is too large for a gather kernel's 32-bit indices.
bool gather_check_size(const Picture *picture, Error *error);

// A Kernel.place for parameters that start with two ints: the rectangle's first pixel.
void gather_place(const Node *node, const Placement *at, void *params);

// Adds `count` mip levels of `input` to the node's inputs. The first is resized to `size`.
void gather_add_levels(Graph *graph, Node *node, const Node *input, Size size, int count);
