// Nodes that give each pixel's coordinates.
#pragma once

#include "graph/graph.h"

typedef enum { AXIS_X, AXIS_Y, AXIS_Z } PictureAxis;

// The pixel centre's coordinate. It spans 0..1 over the picture, and repeats if that is seamless.
const Node *coordinate_node(Graph *graph, PictureAxis axis);

// Like coordinate_node, but it repeats after `pictures`, which is 1 or 2; or never, for 0.
const Node *repeating_coordinate_node(Graph *graph, PictureAxis axis, int pictures);
