// Sources that say where each pixel of a map is read, in copies of the picture.
#ifndef POSITIONS_GLSL
#define POSITIONS_GLSL

#include "lib/functions.glsl"

FORMULA float usable_position(float value) {
  return flushed(either(is_nan(value), 0.0f, held_within(value, 1e6f)));
}

#define POSITION(index, x, y) usable_position(source(index, x, y))

// Pixel `index` of a line of four about `at`, which stays within the picture.
FORMULA int in_line(int at, int index, int pixels) {
  int first = at + 2 > pixels ? pixels - 4 : at - 2;
  int pixel = (first < 0 ? 0 : first) + index;
  return pixel < pixels ? pixel : pixels - 1;
}

#define ALONG_ROW(index, k) POSITION(index, in_line(i, k, p.width), j)
#define ALONG_COLUMN(index, k) POSITION(index, i, in_line(j, k, p.height))

#endif
