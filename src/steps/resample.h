// Images at another size: averaged by area where they shrink, and linear where they grow.
#pragma once

#include "graph/graph.h"

// What the channels mean, and so how they are averaged.
typedef enum { USAGE_DATA, USAGE_COLOUR, USAGE_NORMAL } Usage;

// An image of USAGE_NORMAL has three channels or four.
Image resample_image(Graph *graph, Image image, Size size, Usage usage);

// The same for one channel of data.
const Node *resample_node(Graph *graph, const Node *input, Size size);
