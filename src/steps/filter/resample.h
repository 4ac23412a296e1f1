// Images at another size: averaged by area where they shrink, and interpolated where they grow.
#pragma once

#include "steps/filter/average.h"

#define INTERPOLATION_KEY(at)                                                                      \
  {                                                                                                \
    "filter", &param_choice, at, CHOICES("linear", "cubic"),                                       \
        .fallback = "linear", .help = "How it is enlarged; cubic leaves no facets in heights"      \
  }

void resample_image(Graph *graph, Image *image, Size size, Interpolation interpolation);

// For one channel of data.
const Node *resample_node(Graph *graph, const Node *input, Size size, Interpolation interpolation);
