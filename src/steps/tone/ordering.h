// Sorts a whole picture or volume. With compute shaders that happens on the device. Otherwise, and
// for volumes and pictures past what the device holds, the CPU sorts.
#pragma once

#include "graph/graph.h"

typedef enum { ORDER_VALUES, ORDER_RANKS } Order;

// Replaces the image by its luma in ascending order, or by the rank of each pixel's luma.
bool add_ordering(Graph *graph, Order order, Image *image, Error *error);
