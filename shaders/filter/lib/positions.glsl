// Reads sources that hold texture coordinates, where one copy of the picture spans 0..1.
#ifndef POSITIONS_GLSL
#define POSITIONS_GLSL

#include "lib/functions.glsl"

#define FARTHEST_POSITION 1e6f

FORMULA float usable_position(float value) {
  return flushed(either(is_nan(value), 0.0f, clamp_magnitude(value, FARTHEST_POSITION)));
}

#define POSITION(index, x, y) usable_position(source(index, x, y))

// Returns pixel number `index` of four consecutive pixels around `at`, shifted to stay within the picture.
FORMULA int in_line(int at, int index, int pixels) {
  int first = at + 2 > pixels ? pixels - 4 : at - 2;
  int pixel = (first < 0 ? 0 : first) + index;
  return pixel < pixels ? pixel : pixels - 1;
}

#define ALONG_ROW(index, k) POSITION(index, in_line(i, k, p.width), j)
#define ALONG_COLUMN(index, k) POSITION(index, i, in_line(j, k, p.height))

#endif
