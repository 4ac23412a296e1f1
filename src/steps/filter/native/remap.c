// The native version of shaders/filter/remap.glsl. Most mappings shrink the picture only a little
// and need few taps. So a span of pixels is first sampled with one vector loop per tap, and the
// pixels that need more taps then go through the plain kernel.
#include "base/rect.h"
#include "device/cpu/glsl.h"

#include "filter/remap.glsl"

enum { SPAN = 256, FEW_TAPS = 3, SOURCE_U = 6, SOURCE_V = 7 };

// The taps of each pixel of a span, along one axis.
typedef struct {
  float covered[SPAN]; // The side of the pixel's box, in pixels of mip level 0.
  int counts[SPAN];
  float firsts[SPAN], spacings[SPAN];
} SpanTaps;

// Returns the box's side for the positions in source `index`. The pixel must not be near the
// picture's left or right edge.
FORMULA float inner_box(const Work from, int index, int i, int j, const int rows[4]) {
  return box_side(least_change(POSITION(index, i - 2, j), POSITION(index, i - 1, j),
                               POSITION(index, i, j), POSITION(index, i + 1, j)),
                  least_change(POSITION(index, i, rows[0]), POSITION(index, i, rows[1]),
                               POSITION(index, i, rows[2]), POSITION(index, i, rows[3])));
}

// `span` is in the picture's coordinates. `pixels` is the picture's length along the axis whose
// positions are in source `index`.
FORMULA void find_taps(const Work from, int index, Rect span, int height, int pixels,
                       SpanTaps *to) {
  const int left = (int)span.x, j = (int)span.y, count = (int)span.width;
  const int rows[] = {in_line(j, 0, height), in_line(j, 1, height), in_line(j, 2, height),
                      in_line(j, 3, height)};
  float boxes[SPAN];
  INDEPENDENT
  for (int i = 0; i < count; i++)
    boxes[i] = inner_box(from, index, left + i, j, rows);
  INDEPENDENT
  for (int i = 0; i < count; i++) {
    const Taps taps = taps_over(POSITION(index, left + i, j), boxes[i], pixels);
    to->covered[i] = box_pixels(boxes[i], pixels);
    to->counts[i] = taps.count;
    to->firsts[i] = taps.first;
    to->spacings[i] = taps.spacing;
  }
}

// Sets the tap counts to 0 for pixels that need many taps or a smaller mip level.
static void leave_out_large(SpanTaps *columns, SpanTaps *rows, int count) {
  INDEPENDENT
  for (int i = 0; i < count; i++) {
    const int stays = to_int(suits_level(columns->covered[i], rows->covered[i])) &
                      to_int(columns->counts[i] <= FEW_TAPS) & to_int(rows->counts[i] <= FEW_TAPS);
    columns->counts[i] *= stays;
    rows->counts[i] *= stays;
  }
}

static int most_taps(const SpanTaps *taps, int count) {
  int most = 0;
  for (int i = 0; i < count; i++)
    most = taps->counts[i] > most ? taps->counts[i] : most;
  return most;
}

static void average_taps(const Remap *params, Source input, const SpanTaps *columns,
                         const SpanTaps *rows, int count, float *results) {
  const Copies across = params->across[0], down = params->down[0];
  const int most_columns = most_taps(columns, count), taps = most_columns * most_taps(rows, count);
  float values[SPAN], sums[SPAN] = {0};
  for (int tap = 0; tap < taps; tap++) {
    const int column = tap % most_columns, row = tap / most_columns;
    float *to = tap == 0 ? results : values;
    INDEPENDENT
    for (int i = 0; i < count; i++)
      to[i] = read_copies(input, across, down,
                          tap_position(columns->firsts[i], columns->spacings[i], column),
                          tap_position(rows->firsts[i], rows->spacings[i], row));
    if (tap == 0)
      continue;
    for (int i = 0; i < count; i++) {
      const float weight = reciprocal(to_float(columns->counts[i] * rows->counts[i]));
      const bool has_tap = (column < columns->counts[i]) & (row < rows->counts[i]);
      sums[i] = either(has_tap, add_difference(sums[i], weight, values[i], results[i]), sums[i]);
    }
  }
  for (int i = 0; taps > 1 && i < count; i++)
    results[i] = finish_box(sums[i], results[i]);
}

// Computes pixels `left` to `right` - 1 of the rectangle's row `y`.
static void remap_span(const Remap *params, const Work from, int left, int right, int y) {
  const int start = (int)larger(left, 2 - params->first_x);
  const int end = (int)smaller(right, params->width - 1 - params->first_x);
  float *results = (float *)from.targets[0] + y * from.target_stride;
  SpanTaps columns, rows;
  const Rect span = {params->first_x + start, params->first_y + y, end - start, 1};
  find_taps(from, SOURCE_U, span, params->height, params->width, &columns);
  find_taps(from, SOURCE_V, span, params->height, params->height, &rows);
  leave_out_large(&columns, &rows, end - start);
  average_taps(params, from.sources[0], &columns, &rows, end - start, results + start);
  const Remap p = *params;
  for (int x = left; x < right; x++)
    if (x < start || x >= end || columns.counts[x - start] == 0)
      results[x] = remap_pixel(p, from, NULL, x, y);
}

NATIVE_KERNEL(remap) {
  for (int y = 0; y < work->height; y++)
    for (int left = 0; left < work->width; left += SPAN)
      remap_span(work->params, *work, left, (int)smaller(left + SPAN, work->width), y);
}
