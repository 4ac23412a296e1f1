// The maps that follow from a height field. `relief` is how high the value 1 stands, and `radius`
// how far the rays go, both in picture widths.
#pragma once

#include "plan/image.h"

Image normals_of_height(Graph *graph, const Node *heights, double relief, bool green_down);
const Node *occlusion_of_height(Graph *graph, const Node *luma, double relief, double radius);
