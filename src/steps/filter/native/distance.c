// The native versions of shaders/filter/distance_down.glsl, distance_across.glsl and
// nearest_across.glsl. Their time does not grow with the distance. See Meijster, Roerdink and
// Hesselink, "A general algorithm for computing distance transforms in linear time" (2000).
#include "base/rect.h"
#include "device/cpu/glsl.h"

#include "filter/lib/distance.glsl"

enum { CHUNK = 4096 }; // Columns.

// Scans the rows downwards (direction 1) or upwards (-1), and counts the rows since the last marked
// pixel, which is a pixel that distances are measured to. The scan starts `reach` rows outside the
// rectangle.
FORMULA void count_from_marks(const Work from, const Distance p, int left, int count,
                              int direction) {
  const float far = (float)p.far;
  float since[CHUNK];
  for (int x = 0; x < count; x++)
    since[x] = far;
  for (int step = -p.reach; step < from.height; step++) {
    const int y = direction > 0 ? step : from.height - 1 - step;
    const float *values = &source(0, left, y);
    INDEPENDENT
    for (int x = 0; x < count; x++)
      since[x] = either(is_marked(p, values[x]), 0, min(since[x] + 1, far));
    if (step < 0)
      continue;
    float *results = target_row(&from, 0, y) + left;
    INDEPENDENT
    for (int x = 0; x < count; x++)
      results[x] = direction > 0 ? since[x] : min(results[x], since[x]);
  }
}

NATIVE_KERNEL(distance_down) {
  for (int left = 0; left < work->width; left += CHUNK) {
    const int count = (int)smaller(CHUNK, work->width - left);
    count_from_marks(*work, *(const Distance *)work->params, left, count, 1);
    count_from_marks(*work, *(const Distance *)work->params, left, count, -1);
  }
}

// A column, and the first pixel for which it is the nearest.
typedef struct {
  int column, start;
  int64_t at_zero; // Its squared distance from pixel 0.
} Nearest;

// Builds the lower envelope of the columns' parabolas, from left to right, and returns its length.
// It skips columns without a mark, and those in the middle of a run of marked pixels.
static int find_envelope(const float *downs, int count, Distance p, Nearest *envelope) {
  const float far = (float)p.far;
  int size = 0;
  for (int column = -p.reach; column < count + p.reach; column++) {
    const float down = downs[column];
    if (down >= far || (down == 0 && column > 0 && column < count - 1 && downs[column - 1] == 0 &&
                        downs[column + 1] == 0))
      continue;
    const int64_t at_zero = (int64_t)column * column + squared_distance(0, down);
    int64_t start = 0;
    for (; size > 0; size--) {
      // This column is nearer than the last one to every pixel x for which lead < x * closing.
      const Nearest *last = &envelope[size - 1];
      const int64_t lead = at_zero - last->at_zero, closing = 2 * (int64_t)(column - last->column);
      if (lead >= last->start * closing) {
        start = (int64_t)((double)lead / (double)closing) + 1;
        break;
      }
    }
    if (start < count)
      envelope[size++] = (Nearest){column, (int)start, at_zero};
  }
  return size;
}

FORMULA void search_row(const float *downs, int count, Distance p, bool gives_offsets,
                        float *results) {
  Nearest envelope[CHUNK];
  int columns[CHUNK];
  const int size = find_envelope(downs, count, p, envelope);
  // Each pixel's nearest column is the last entry of the envelope that starts at or before the
  // pixel.
  for (int x = 0; x < count; x++)
    columns[x] = -p.reach;
  for (int i = 0; i < size; i++)
    columns[envelope[i].start] = envelope[i].column;
  for (int x = 1; x < count; x++)
    columns[x] = columns[x] > columns[x - 1] ? columns[x] : columns[x - 1];
  INDEPENDENT
  for (int x = 0; x < count; x++) {
    const int own = squared_distance(0, downs[x]);
    const int nearest = squared_distance(x - columns[x], downs[columns[x]]);
    const bool is_beside = (own > 0) & (nearest < p.far * p.far);
    results[x] = gives_offsets ? either(is_beside, to_float(columns[x] - x), 0)
                               : finish_distance(nearest < own ? nearest : own);
  }
}

FORMULA void search_rows(const Work from, bool gives_offsets) {
  for (int y = 0; y < from.height; y++)
    for (int left = 0; left < from.width; left += CHUNK)
      search_row(&source(0, left, y), (int)smaller(CHUNK, from.width - left),
                 *(const Distance *)from.params, gives_offsets, target_row(&from, 0, y) + left);
}

NATIVE_KERNEL(distance_across) {
  search_rows(*work, false);
}

NATIVE_KERNEL(nearest_across) {
  search_rows(*work, true);
}
