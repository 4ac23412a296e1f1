// Rivers, slopes and sediment on a height field, as an algorithm over maps.
#pragma once

#include "plan/image.h"

typedef struct {
  double strength;
  double sea;    // Raised to the lowest point of the land, if it is below that.
  double talus;  // In degrees.
  double height; // The height of the value 1, in picture widths.
  uint64_t key;
} Erosion;

enum { ERODED_HEIGHT, ERODED_FLOW, ERODED_SEDIMENT, ERODED_WEAR, ERODED_RESULTS };

// Returns the ERODED_ results as the channels of an image. The softness is from 0 to 1.
Image add_erosion(Graph *graph, const Node *heights, const Node *softness, const Erosion *erosion);
