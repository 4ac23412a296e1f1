// One channel of an image in memory, as floats. It has no GLSL: OpenGL uploads what this makes.
#pragma once

#include "base/rect.h"
#include "cpu/work.h"

typedef struct {
  const void *samples; // The channel's first, in the slice.
  int64_t width, height;
  int pixel_samples, channel;
  int depth;
  int wraps; // Past its edges it repeats, or else clamps.
  int flip;
  int unused;   // Nodes are compared by their bytes, so there is no padding.
  int64_t x, y; // Where the rectangle starts.
} Load;

CPU_DECLARE(load);
