// Resizes a channel, with an area average when shrinking and interpolation when enlarging.
#pragma once

#include "steps/filter/average.h"

#define INTERPOLATION_KEY(at)                                                                      \
  {                                                                                                \
    "filter", &param_choice, at, CHOICES("linear", "cubic"),                                       \
        .fallback = "linear", .help = "How it is enlarged; cubic leaves no facets in heights"      \
  }

// Resizes one channel as plain data, with no regard to colour space, alpha or normals.
const Node *resample_node(Graph *graph, const Node *input, Size size, Interpolation interpolation);
