// One channel of an image in memory, as floats. It has no GLSL: OpenGL uploads what this makes.
#pragma once

#include "base/rect.h"
#include "device/cpu/work.h"

// Nodes are compared by their bytes, so this has no padding.
typedef struct {
  const void *samples; // The channel's first, in the slice.
  int64_t row_samples; // From one row to the next; negative when the bottom one is stored first.
  Size size;           // Of the part that is taken. It repeats to fill the period.
  Size period;         // Past its edges, this repeats, or else clamps.
  int64_t first;       // The sample at which that part starts, from the slice's first.
  int pixel_samples, depth;
  int wraps, unused;
  int64_t x, y; // Where the rectangle starts.
} Load;
