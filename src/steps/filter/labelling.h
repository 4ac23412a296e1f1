// Finds the 4-connected regions of the pixels that are at least 0.5.
#pragma once

#include "plan/image.h"

// The last three hold the region's box, as shaders/filter/region_field.glsl reads it.
enum { LABEL_ID, LABEL_ACROSS, LABEL_DOWN, LABEL_BOTH, LABEL_RESULTS };

// Returns those results as channels, which are 0 outside the regions. `key` seeds the ids.
Image add_labelling(Graph *graph, const Node *shape, uint32_t key);
