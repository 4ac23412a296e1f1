// A coarser level, by a ratio of up to 3: the mean of sources 0 and 1, and the least of source 2.
#include "terrain/lib/resize.glsl"

#define SHRINK_TAPS 4

// How much of the source's pixel lies in the new one.
FORMULA float overlap(int pixel, int source_pixel, float ratio) {
  precise float start = to_float(pixel) * ratio, end = to_float(pixel + 1) * ratio;
  precise float covered = min(end, to_float(source_pixel + 1)) - max(start, to_float(source_pixel));
  return max(covered, 0.0f);
}

MAP_KERNEL(terrain_shrink, Resize, 3) {
  precise float left = to_float(x) * p.ratio_x, top = to_float(y) * p.ratio_y;
  precise float first = 0.0f, second = 0.0f, area = 0.0f;
  float least = 1e30f;
  UNROLLED for (int i = 0; i < SHRINK_TAPS * SHRINK_TAPS; i++) {
    int column = to_int(left) + i % SHRINK_TAPS, row = to_int(top) + i / SHRINK_TAPS;
    precise float weight = overlap(x, column, p.ratio_x) * overlap(y, row, p.ratio_y);
    column = column < p.width ? column : p.width - 1;
    row = row < p.height ? row : p.height - 1;
    first = first + weight * source_far(0, column, row);
    second = second + weight * source_far(1, column, row);
    area = area + weight;
    least = min(least, either(weight > 0.0f, source_far(2, column, row), 1e30f));
  }
  precise float first_mean = first * reciprocal(area), second_mean = second * reciprocal(area);
  return four(first_mean, second_mean, least, 0.0f);
}
