// Helpers for steps that read anywhere in the picture.
#pragma once

#include "graph/graph.h"
#include "graph/image.h"

// Refuses a picture that is too large for a gather kernel's 32-bit indices.
bool gather_check_size(const Picture *picture, Error *error);

// A Kernel.place for parameters that start with two ints: the rectangle's first pixel.
void gather_place(const Node *node, const Placement *at, void *params);

// Gives `count` mip levels, of which the first is `input` itself.
void gather_mip_levels(Graph *graph, const Node *input, int count, const Node **levels);

// Copies to each pixel the input's pixel whose column and row are red and green of `places`. The
// result tiles if `places` does.
const Node *gather_pixels(Graph *graph, const Node *input, Image places);

// Copies the picture. With --no-seamless, that cuts it out of an endless image.
const Node *gather_own(Graph *graph, const Node *input);
