// map=sphere: maps the pixels of an equirectangular picture onto a globe. Axis 1 joins the poles.
#pragma once

#include "steps/noise/fractal.h"

// Returns the globe's diameter along an axis, in cells of the first octave.
double sphere_diameter(Frequency frequency, int axis);

// Returns one coordinate of each pixel's 3D position, where the globe spans 0..1. `warp` is a noise
// that displaces the position, and may be NULL.
const Node *sphere_field(Graph *graph, const NoiseOptions *options, int axis, const Node *warp);
