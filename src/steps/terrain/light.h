// The light that reaches a height field, as an algorithm over maps.
#pragma once

#include "plan/image.h"

typedef struct {
  double height;             // In picture widths.
  double azimuth, elevation; // Of the sun, in degrees.
  double sun_size;           // The diameter of the sun's disc, in degrees.
  double sky;                // The share of the light that comes from the sky.
  int64_t bounces;
} Lighting;

// The result has the colour channels of `albedo`.
Image add_light(Graph *graph, const Node *heights, Image albedo, const Lighting *lighting);
