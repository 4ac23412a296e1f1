// Adds a node whose kernel is an algorithm over maps (device/workspace.h) to the graph.
#pragma once

#include "device/workspace.h"
#include "plan/image.h"

typedef struct {
  double peak_maps; // The most that the algorithm holds at once, in maps of the picture's size.
  int results;      // At most its kernel's `outputs`.
} MapCounts;

// The node's cost is that of all its slices. Unless it says otherwise, it ends where its first
// input does. Returns its results as the channels of an image.
Image add_algorithm(Graph *graph, Node node, MapCounts counts);

// Refuses a picture that is too large for maps.
bool check_map_size(const Picture *picture, Error *error);
