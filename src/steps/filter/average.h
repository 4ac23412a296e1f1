// Applies a weighted mean of pixels to an image, as what the image holds requires. A step gives
// only the mean for one channel, and picks one of the three functions below.
#pragma once

#include "steps/material/normals.h"

typedef enum { INTERPOLATION_LINEAR, INTERPOLATION_CUBIC, INTERPOLATION_NEAREST } Interpolation;

// Whether colour counts by its alpha. It does by default where that is coverage.
typedef enum { WEIGHTING_AUTO, WEIGHTING_INDEPENDENT, WEIGHTING_WEIGHTED } Weighting;

#define WEIGHTING_KEY(at)                                                                          \
  {                                                                                                \
    "alpha", &param_choice, at, CHOICES("auto", "independent", "weighted"),                        \
        .fallback = "auto", .help = "Whether colour counts by its alpha"                           \
  }

typedef struct Filter {
  // A filter that moves or resamples must be able to take the nearest pixel, and average nothing.
  const Node *(*apply)(Graph *graph, const Node *input, const struct Filter *filter);
  const void *context;
  Weighting weighting;
  Interpolation interpolation;
  bool fades;             // Its weights sum to less than 1 where it reads past the picture.
  const Turning *turning; // Of one that moves pixels; may be NULL.
} Filter;

bool is_weighted(Image image, Weighting weighting);

// For a step that computes on the values as they are, such as a blur. Alpha weights the colour.
void filter_image(Graph *graph, Image *image, Filter filter);

// For one that moves pixels. Besides that, normals turn, ids stay whole, and the fields move along.
void move_image(Graph *graph, Image *image, Filter filter);

// For another size. Colour is averaged in linear light, normals end a unit long, ids stay whole,
// and holes are left out.
void average_image(Graph *graph, Image *image, Filter filter);
