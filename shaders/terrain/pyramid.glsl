// The kernels that resize maps between the levels of erosion.
#include "lib/map.glsl"
#include "lib/random.glsl"

STRUCT(Resize) {
  int width, height;      // Of the sources.
  float ratio_x, ratio_y; // Source pixels per output pixel.
  int wraps;
  uint key;
  float warp; // The width of the random offset when enlarging, in source pixels.
};

#define SHRINK_TAPS 4

// How much of a source pixel lies within an output pixel, along one axis.
FORMULA float overlap(int pixel, int source_pixel, float ratio) {
  precise float start = to_float(pixel) * ratio, end = to_float(pixel + 1) * ratio;
  precise float covered = min(end, to_float(source_pixel + 1)) - max(start, to_float(source_pixel));
  return max(covered, 0.0f);
}

// Makes a coarser level, up to 3 times smaller. Returns the mean height, the mean softness and the
// minimum height of the source pixels that each pixel covers.
KERNEL(terrain_shrink, Resize, 3) {
  const int HEIGHTS = 0, SOFTNESS = 1, LEAST = 2;
  precise float left = to_float(x) * p.ratio_x, top = to_float(y) * p.ratio_y;
  precise float first = 0.0f, second = 0.0f, area = 0.0f;
  float least = 1e30f;
  UNROLLED for (int i = 0; i < SHRINK_TAPS * SHRINK_TAPS; i++) {
    int column = to_int(left) + i % SHRINK_TAPS, row = to_int(top) + i / SHRINK_TAPS;
    precise float weight = overlap(x, column, p.ratio_x) * overlap(y, row, p.ratio_y);
    column = column < p.width ? column : p.width - 1;
    row = row < p.height ? row : p.height - 1;
    first = first + weight * source_far(HEIGHTS, column, row);
    second = second + weight * source_far(SOFTNESS, column, row);
    area = area + weight;
    least = min(least, either(weight > 0.0f, source_far(LEAST, column, row), 1e30f));
  }
  precise float first_mean = first * reciprocal(area), second_mean = second * reciprocal(area);
  return three(first_mean, second_mean, least);
}

FORMULA float cubic_weight(int tap, float share) {
  precise float t = tap < 2 ? share : 1.0f - share;
  precise float inner = 1.0f + (t * t) * (1.5f * t - 2.5f);
  precise float outer = t * (t * (1.0f - 0.5f * t) - 0.5f);
  return tap == 1 || tap == 2 ? inner : outer;
}

// Wraps a coordinate, and then clamps it. The clamp handles closed edges, and maps so narrow that a
// tap lies more than one period outside.
FORMULA int tap_place(int at, int side, int wraps) {
  int period = side * wraps;
  at += at < 0 ? period : 0;
  at -= at >= side ? period : 0;
  at = at < 0 ? 0 : at;
  return at < side ? at : side - 1;
}

#define tap_column(column) tap_place(column, p.width, p.wraps & 1)
#define tap_row(row) tap_place(row, p.height, p.wraps >> 1)

// A position, as the pixel above and left of it, and the fractions towards the next pixels.
STRUCT(Between) {
  int left, top;
  float across, down;
};

FORMULA Between between_pixels(float x, float y) {
  Between at;
  at.left = floor_to_int(x);
  at.top = floor_to_int(y);
  precise float across = x - to_float(at.left), down = y - to_float(at.top);
  at.across = across;
  at.down = down;
  return at;
}

// Enlarges a map in two ways: by Catmull-Rom interpolation, and by nearest neighbour. The sample
// positions are warped at random, which bends valleys that ran straight along the coarser grid.
KERNEL(terrain_enlarge, Resize, 2) {
  const int COARSE = 0;
  precise float at_x = (to_float(x) + 0.5f) * p.ratio_x - 0.5f, at_y = (to_float(y) + 0.5f) * p.ratio_y - 0.5f;
  Between at = between_pixels(at_x, at_y);
  UNROLLED for (int i = 0; i < 4; i++) {
    uint hash = hash_pair(p.key, to_uint(tap_column(at.left + i % 2)), to_uint(tap_row(at.top + i / 2)));
    precise float weight = p.warp * (i % 2 == 0 ? 1.0f - at.across : at.across) * (i / 2 == 0 ? 1.0f - at.down : at.down);
    at_x = at_x + weight * (unit_value(hash) - 0.5f);
    at_y = at_y + weight * (unit_value(hash << 16) - 0.5f);
  }
  at = between_pixels(at_x, at_y);
  float nearest = source_far(COARSE, tap_column(at.left + to_int(at.across >= 0.5f)), tap_row(at.top + to_int(at.down >= 0.5f)));
  precise float sum = 0.0f;
  UNROLLED for (int i = 0; i < 16; i++) {
    float value = source_far(COARSE, tap_column(at.left + i % 4 - 1), tap_row(at.top + i / 4 - 1));
    sum = sum + (cubic_weight(i % 4, at.across) * cubic_weight(i / 4, at.down)) * (value - nearest);
  }
  precise float cubic = nearest + sum;
  return two(cubic, nearest);
}
