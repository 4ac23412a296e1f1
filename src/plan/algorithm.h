// Adds a node whose kernel is an algorithm over maps (device/workspace.h) to the graph.
#pragma once

#include "device/workspace.h"
#include "plan/image.h"

enum { MAX_MAP_SIDE = 65536 };

typedef struct {
  // The most maps that the algorithm holds at once, counted at the picture's size.
  double peak_maps;
  int results; // How many results it has: at most the kernel's `outputs`.
} MapCounts;

// Returns the node's results as the channels of an image. The node's `cost` must cover all its
// slices. By default the node does not tile along an axis where its first input does not.
Image add_algorithm(Graph *graph, Node node, MapCounts counts);

// Refuses a picture that is too large for maps.
bool check_map_size(const Picture *picture, Error *error);
