// The maps that follow from a height field. `relief` is how high the value 1 stands, and `radius`
// how far the rays go, both in picture widths.
#pragma once

#include "plan/image.h"

#define OCCLUSION_RADIUS 0.05 // The default of --ao.
#define TERRAIN_RELIEF 0.16f  // For a terrain that is no material, and so has none of its own.

Image normals_of_height(Graph *graph, const Node *heights, double relief, bool green_down);
const Node *occlusion_of_height(Graph *graph, const Node *luma, double relief, double radius);
