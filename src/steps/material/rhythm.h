// Finds rows or columns that repeat, as those of bricks and planks do.
#pragma once

#include "steps/material/patches.h"

// If the source repeats along the axis, returns a length near `pixels` that holds whole repeats.
// Otherwise returns `pixels`. `profile` has room for the source's side.
int64_t length_in_rhythm(Guide source, int axis, int64_t pixels, double *profile);
