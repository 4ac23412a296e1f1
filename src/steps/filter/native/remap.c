// The native version of shaders/filter/remap.glsl. Most mappings shrink the picture only a little
// and need few taps. So a span of pixels is first sampled a tap at a time, and the pixels that need
// more taps then go through the plain kernel.
#include "steps/filter/native/spans.h"

#include "filter/remap.glsl"

enum { FEW_TAPS = 3, SOURCE_U = 6, SOURCE_V = 7 };

// A box needs a second tap from 1.02 pixels on. This leaves room for rounding.
#define SINGLE_TAP_PIXELS 1.015f

// The positions along one axis that give the boxes of a span's pixels.
typedef struct {
  const float *row;     // From 2 pixels left of the span to 1 pixel right of it.
  const float *rows[4]; // The four pixels in line with each pixel, from the top.
  int pixels;           // The picture's length along the axis.
} Neighbours;

// The taps of each pixel of a span, along one axis.
typedef struct {
  _Alignas(64) float covered[SPAN]; // The side of the pixel's box, in pixels of mip level 0.
  int counts[SPAN];
  float firsts[SPAN], spacings[SPAN];
} SpanTaps;

static Neighbours find_neighbours(const Remap *p, Source of, int left, int y, int pixels) {
  Neighbours near = {of.pixels + y * of.stride + left, .pixels = pixels};
  for (int k = 0; k < 4; k++)
    near.rows[k] = of.pixels + in_line(y, k, p->height) * of.stride + left;
  return near;
}

// A box comes from the least of three differences, so any one of them bounds it. If that shows
// that each pixel has one tap, this sets the taps' places and returns true. NaN fails the test.
static bool find_single_taps(Neighbours near, float *restrict places) {
  const float limit = SINGLE_TAP_PIXELS / to_float(near.pixels);
  int are_single = 1;
  INDEPENDENT
  for (int i = 0; i < SPAN; i++) {
    const float position = near.row[i];
    const float across = near.row[i + 1] - position, down = near.rows[2][i] - near.rows[1][i];
    are_single &= to_int(across * across + down * down < limit * limit) &
                  to_int(magnitude(position) < FARTHEST_POSITION);
    places[i] = position * to_float(near.pixels) - 0.5f;
  }
  return are_single;
}

// This saves making each position usable: a pixel near one that is not gets a huge box, which
// leaves it to the plain kernel.
static void find_taps(Neighbours near, SpanTaps *restrict to) {
  const float *row = near.row, *const *rows = near.rows;
  float boxes[SPAN], positions[SPAN];
  INDEPENDENT
  for (int i = 0; i < SPAN; i++) {
    const float total = magnitude(row[i - 2]) + magnitude(row[i - 1]) + magnitude(row[i]) +
                        magnitude(row[i + 1]) + magnitude(rows[0][i]) + magnitude(rows[1][i]) +
                        magnitude(rows[2][i]) + magnitude(rows[3][i]);
    const float box = box_side(least_change(row[i - 2], row[i - 1], row[i], row[i + 1]),
                               least_change(rows[0][i], rows[1][i], rows[2][i], rows[3][i]));
    boxes[i] = either(total < FARTHEST_POSITION, box, FARTHEST_POSITION);
    positions[i] = either(total < FARTHEST_POSITION, row[i], 0);
  }
  INDEPENDENT
  for (int i = 0; i < SPAN; i++) {
    const Taps taps = taps_over(positions[i], boxes[i], near.pixels);
    to->covered[i] = box_pixels(boxes[i], near.pixels);
    to->counts[i] = taps.count;
    to->firsts[i] = taps.first;
    to->spacings[i] = taps.spacing;
  }
}

// All boxes of one tap suit level 0 alike, so their sides do not matter.
static void set_single_taps(const float *places, SpanTaps *restrict taps) {
  for (int i = 0; i < SPAN; i++) {
    taps->covered[i] = 1;
    taps->counts[i] = 1;
    taps->firsts[i] = places[i];
    taps->spacings[i] = 0;
  }
}

// Sets the tap counts to 0 for pixels that need many taps or a smaller mip level. Returns whether
// there are any.
static bool leave_out_large(SpanTaps *columns, SpanTaps *rows) {
  int all_stay = 1;
  INDEPENDENT
  for (int i = 0; i < SPAN; i++) {
    const int stays = to_int(suits_level(columns->covered[i], rows->covered[i])) &
                      to_int(columns->counts[i] <= FEW_TAPS) & to_int(rows->counts[i] <= FEW_TAPS);
    columns->counts[i] &= -stays;
    rows->counts[i] &= -stays;
    all_stay &= stays;
  }
  return !all_stay;
}

static int most_taps(const SpanTaps *taps) {
  int count = 0;
  for (int i = 0; i < SPAN; i++)
    count = taps->counts[i] > count ? taps->counts[i] : count;
  return count;
}

static void sample_tap(const Work *work, const SpanTaps *columns, int column, const SpanTaps *rows,
                       int row, float *to) {
  const Remap *p = work->params;
  Positions at;
  for (int i = 0; i < SPAN; i++) {
    at.x[i] = tap_position(columns->firsts[i], columns->spacings[i], column);
    at.y[i] = tap_position(rows->firsts[i], rows->spacings[i], row);
  }
  sample_span(work->sources[0], p->across[0], p->down[0], &at, to);
}

static void average_taps(const Work *work, const SpanTaps *columns, const SpanTaps *rows,
                         float *restrict results) {
  const int most_columns = most_taps(columns), taps = most_columns * most_taps(rows);
  if (taps == 0)
    return;
  sample_tap(work, columns, 0, rows, 0, results);
  float values[SPAN], sums[SPAN] = {0};
  for (int tap = 1; tap < taps; tap++) {
    const int column = tap % most_columns, row = tap / most_columns;
    sample_tap(work, columns, column, rows, row, values);
    for (int i = 0; i < SPAN; i++) {
      const float weight = reciprocal(to_float(columns->counts[i] * rows->counts[i]));
      const bool has_tap = (column < columns->counts[i]) & (row < rows->counts[i]);
      sums[i] = either(has_tap, add_difference(sums[i], weight, values[i], results[i]), sums[i]);
    }
  }
  for (int i = 0; i < SPAN; i++)
    results[i] = finish_box(sums[i], results[i]);
}

static void remap_one(const Work *work, int x, int y) {
  ((float *)work->targets[0])[y * work->target_stride + x] =
      remap_pixel(*(const Remap *)work->params, *work, NULL, x, y);
}

// The span starts at pixel x, y of the rectangle, and must not be near the picture's sides.
static void remap_span(const Work *work, int x, int y) {
  const Remap *p = work->params;
  const int left = p->first_x + x, row = p->first_y + y;
  const Neighbours u = find_neighbours(p, work->sources[SOURCE_U], left, row, p->width);
  const Neighbours v = find_neighbours(p, work->sources[SOURCE_V], left, row, p->height);
  float *results = (float *)work->targets[0] + y * work->target_stride + x;
  Positions at;
  const bool has_one_column = find_single_taps(u, at.x), has_one_row = find_single_taps(v, at.y);
  if (has_one_column && has_one_row) {
    _Alignas(64) float values[SPAN];
    sample_span(work->sources[0], p->across[0], p->down[0], &at, values);
    for (int i = 0; i < SPAN; i++)
      results[i] = finish_box(0, values[i]);
    return;
  }
  SpanTaps columns, rows;
  if (has_one_column)
    set_single_taps(at.x, &columns);
  else
    find_taps(u, &columns);
  if (has_one_row)
    set_single_taps(at.y, &rows);
  else
    find_taps(v, &rows);
  const bool has_large = leave_out_large(&columns, &rows);
  average_taps(work, &columns, &rows, results);
  for (int i = 0; has_large && i < SPAN; i++)
    if (columns.counts[i] == 0)
      remap_one(work, x + i, y);
}

NATIVE_KERNEL(remap) {
  const Remap *p = work->params;
  const int start = (int)larger(0, 2 - p->first_x);
  int end = (int)smaller(work->width, p->width - 1 - p->first_x);
  if (end - start < SPAN)
    end = start;
  for (int y = 0; y < work->height; y++) {
    for (int x = start; x < end; x += SPAN) // The last span may overlap the one before.
      remap_span(work, (int)smaller(x, end - SPAN), y);
    for (int x = 0; x < start && x < work->width; x++)
      remap_one(work, x, y);
    for (int x = end; x < work->width; x++)
      remap_one(work, x, y);
  }
}
