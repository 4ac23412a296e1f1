// Images at another size: averaged by area where they shrink, and linear where they grow.
#pragma once

#include "steps/image.h"

// What the channels mean, and so how they are averaged.
typedef enum { USAGE_DATA, USAGE_COLOUR, USAGE_NORMAL } Usage;

// An image of USAGE_NORMAL has three channels or four.
Image resample_image(Graph *graph, Image image, Size size, Usage usage);

// The same with any filter that gives a weighted mean of pixels.
Image average_image(Graph *graph, Image image, Filter filter, Usage usage);

// For one channel of data.
const Node *resample_node(Graph *graph, const Node *input, Size size);
