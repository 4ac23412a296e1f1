// Where each pixel lies, as a node.
#pragma once

#include "graph/graph.h"

typedef enum { AXIS_X, AXIS_Y, AXIS_Z } PictureAxis;

// The pixel's centre: from 0 to 1 over the picture, and repeating if that is seamless.
const Node *coordinate_node(Graph *graph, PictureAxis axis);

// The same, but it repeats after 1 or 2 pictures, or never for 0.
const Node *repeating_coordinate_node(Graph *graph, PictureAxis axis, int pictures);
