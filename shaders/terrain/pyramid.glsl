// The kernels that resize maps between the levels of erosion.
#include "lib/map.glsl"
#include "lib/random.glsl"

STRUCT(Resize) {
  int width, height;      // Of the sources.
  float ratio_x, ratio_y; // Source pixels per output pixel.
  int wraps;
  uint key;
  float warp; // The width of the random offset when enlarging, in source pixels.
  int rows;   // TAPS. A driver does not unroll a loop that ends on a parameter, so it compiles sooner.
};

#define TAPS 4 // Along each axis, in both shrinking and enlarging.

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
  UNROLLED for (int i = 0; i < ITERATIONS(p.rows, TAPS) * TAPS; i++) {
    int column = to_int(left) + i % TAPS, row = to_int(top) + i / TAPS;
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

#define tap_column(resize, column) tap_place(column, resize.width, resize.wraps & 1)
#define tap_row(resize, row) tap_place(row, resize.height, resize.wraps >> 1)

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

// Where a pixel of the enlarged map lies in the coarser one. The position is warped at random, by up
// to `warp`, which bends valleys that ran straight along the coarser grid.
FORMULA Between coarse_place(Resize resize, int x, int y, float warp) {
  precise float at_x = (to_float(x) + 0.5f) * resize.ratio_x - 0.5f, at_y = (to_float(y) + 0.5f) * resize.ratio_y - 0.5f;
  Between at = between_pixels(at_x, at_y);
  UNROLLED for (int i = 0; i < 4; i++) {
    uint hash = hash_pair(resize.key, to_uint(tap_column(resize, at.left + i % 2)), to_uint(tap_row(resize, at.top + i / 2)));
    precise float weight = warp * (i % 2 == 0 ? 1.0f - at.across : at.across) * (i / 2 == 0 ? 1.0f - at.down : at.down);
    at_x = at_x + weight * (unit_value(hash) - 0.5f);
    at_y = at_y + weight * (unit_value(hash << 16) - 0.5f);
  }
  return between_pixels(at_x, at_y);
}

#define nearest_at(index, at) source_far(index, tap_column(p, at.left + to_int(at.across >= 0.5f)), tap_row(p, at.top + to_int(at.down >= 0.5f)))

// Enlarges three maps by Catmull-Rom interpolation, and the first also by nearest neighbour.
KERNEL(terrain_enlarge, Resize, 4) {
  Between at = coarse_place(p, x, y, p.warp);
  float first = nearest_at(0, at), second = nearest_at(1, at), third = nearest_at(2, at);
  precise float first_sum = 0.0f, second_sum = 0.0f, third_sum = 0.0f;
  UNROLLED for (int down = 0; down < ITERATIONS(p.rows, TAPS); down++)
    UNROLLED for (int across = 0; across < TAPS; across++) {
      int column = tap_column(p, at.left + across - 1), row = tap_row(p, at.top + down - 1);
      precise float weight = cubic_weight(across, at.across) * cubic_weight(down, at.down);
      first_sum = first_sum + weight * (source_far(0, column, row) - first);
      second_sum = second_sum + weight * (source_far(1, column, row) - second);
      third_sum = third_sum + weight * (source_far(2, column, row) - third);
    }
  precise float first_cubic = first + first_sum, second_cubic = second + second_sum, third_cubic = third + third_sum;
  return four(first_cubic, second_cubic, third_cubic, first);
}

// Enlarges two maps by nearest neighbour: the first without the warp, and the second with it.
KERNEL(terrain_repeat, Resize, 2) {
  Between straight = coarse_place(p, x, y, 0.0f), warped = coarse_place(p, x, y, p.warp);
  return two(nearest_at(0, straight), nearest_at(1, warped));
}
