// Nodes that give each pixel's coordinates.
#pragma once

#include "graph/graph.h"

typedef enum { AXIS_X, AXIS_Y, AXIS_Z } PictureAxis;

// The pixel centre's coordinate. It spans 0..1 over the picture, and repeats if that is seamless.
const Node *coordinate_node(Graph *graph, PictureAxis axis);

// Like coordinate_node, but the coordinate repeats every `pictures` picture lengths, which is 1 or
// 2. With 0 it never repeats.
const Node *repeating_coordinate_node(Graph *graph, PictureAxis axis, int pictures);
