// Rivers, slopes and sediment on a height field, as an algorithm over maps.
#pragma once

#include "plan/image.h"

typedef struct {
  double strength;
  double sea;    // Where it is below the lowest point, that is the sea.
  double talus;  // In degrees.
  double height; // In picture widths.
  uint64_t key;
} Erosion;

enum { ERODED_HEIGHT, ERODED_FLOW, ERODED_SEDIMENT, ERODED_WEAR, ERODED_RESULTS };

// Gives those results as an image's channels. The softness is from 0 to 1.
Image add_erosion(Graph *graph, const Node *heights, const Node *softness, const Erosion *erosion);
