// map=sphere: where each pixel of an equirectangular map lies on a globe. Axis 1 runs between the
// poles.
#pragma once

#include "steps/noise/fractal.h"

// In cells of the first octave.
double sphere_diameter(Frequency frequency, int axis);

// One coordinate, from 0 to 1 through the globe. `warp` is a noise that bends it, and may be NULL.
const Node *sphere_field(Graph *graph, const NoiseOptions *options, int axis, const Node *warp);
