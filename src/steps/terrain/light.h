// The light that reaches a height field, as an algorithm over maps.
#pragma once

#include "plan/image.h"

typedef struct {
  double height;             // In picture widths.
  double azimuth, elevation; // Of the sun, in degrees.
  double sun_size;           // Across its disc, likewise.
  double sky;                // The share of the light that is not the sun's.
  int64_t bounces;
} Lighting;

// The result has the colour channels of `albedo`.
Image add_light(Graph *graph, const Node *heights, Image albedo, const Lighting *lighting);
