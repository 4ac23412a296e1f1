// Applies an averaging filter to an image, and takes care of alpha, normals, ids and holes. A step
// supplies the filter for one channel, and calls one of the functions below.
#pragma once

#include "steps/material/normals.h"

typedef enum { INTERPOLATION_LINEAR, INTERPOLATION_CUBIC, INTERPOLATION_NEAREST } Interpolation;

// Whether colour is weighted by alpha. WEIGHTING_AUTO weights it when alpha means coverage.
typedef enum { WEIGHTING_AUTO, WEIGHTING_INDEPENDENT, WEIGHTING_WEIGHTED } Weighting;

#define WEIGHTING_KEY(at)                                                                          \
  {                                                                                                \
    "alpha", &param_choice, at, CHOICES("auto", "independent", "weighted"),                        \
        .fallback = "auto", .help = "Whether colour counts by its alpha"                           \
  }

typedef struct Filter {
  // Filters one channel. If it moves or resamples, it must support INTERPOLATION_NEAREST.
  const Node *(*apply)(Graph *graph, const Node *input, const struct Filter *filter);
  const void *context;
  Weighting weighting;
  Interpolation interpolation;
  bool fades;             // Its weights sum to less than 1 where it reads past the picture.
  const Turning *turning; // How the filter rotates the picture; may be NULL.
} Filter;

bool is_weighted(Image image, Weighting weighting);

// For a step that computes on the values as they are, such as a blur. Alpha weights the colour.
void filter_image(Graph *graph, Image *image, Filter filter);

// For a step that moves pixels. It also rotates normals, keeps ids unmixed and moves the fields and
// a material's maps.
void move_image(Graph *graph, Image *image, Filter filter);

// Copies pixels as gather_pixels does, with the image's fields and a material's maps.
void gather_image(Graph *graph, Image *image, Image places);

// For resizing. Colour is averaged in linear light, normals are renormalised, ids stay unmixed, and
// holes are left out of the mean.
void average_image(Graph *graph, Image *image, Filter filter);

// Resizes an image in that way.
void resample_image(Graph *graph, Image *image, Size size, Interpolation interpolation);
