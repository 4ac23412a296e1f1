// Covers the picture with overlapping patches of a source, so that it tiles.
#pragma once

#include "base/random.h"
#include "plan/image.h"

enum { SMALLEST_PATCH = 6 };

// The channels of `guide` are compared, and may have any size that is larger than the patch.
// Patches avoid the pixels where `unwanted`, which may be NULL, is above 0.
// Returns the source's column and row for each pixel, as red and green.
Image add_quilt(Graph *graph, Image guide, const Node *unwanted, int patch, Random random);
