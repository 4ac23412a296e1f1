// Samples a picture at positions that an affine function or two images give.
#pragma once

#include "steps/filter/average.h"

// One input coordinate as an affine function of the result's x and y. All three run from 0 to 1.
typedef struct {
  double centre, per_x, per_y;
  double scale; // The size of one copy in the result, as a fraction of the picture.
  int64_t copies, pixels;
  int edge;
} InputAxis;

typedef struct {
  InputAxis x, y;
  bool is_affine, is_blank_around;
  const Node *positions[2]; // The coordinates that each pixel samples. One copy spans 0..1.
  const Node *uv;           // The red of uv=; may be NULL.
} Mapping;

// For an affine mapping: whether the result tiles if the input does.
bool mapping_tiles(const Mapping *mapping);

// Whether each result pixel is an exact copy of an input pixel, so that nothing is averaged.
bool mapping_is_lossless(const Mapping *mapping, Size size);

// A Filter.apply, whose context is a Mapping.
const Node *mapping_filter(Graph *graph, const Node *input, const Filter *filter);
