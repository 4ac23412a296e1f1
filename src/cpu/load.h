// One channel of an image in memory, as a plane. It has no GLSL: OpenGL uploads what this makes.
#pragma once

#include <stdbool.h>

#include "base/rect.h"
#include "cpu/work.h"

typedef struct {
  const void *samples; // The channel's first, in the slice.
  int64_t width, height;
  int pixel_samples, channel;
  int depth;
  bool wraps, flip; // Past its edges it repeats, or else clamps.
  int64_t x, y;     // Where the rectangle starts.
} Load;

CPU_DECLARE(load);
