// The native version of shaders/filter/remap.glsl. Most pixels need few taps in their mip level. So
// a span of pixels is sampled a level and a tap at a time, and the pixels that need more taps go
// through the plain kernel.
#include "steps/filter/native/spans.h"

#include "filter/remap.glsl"

enum { SOURCE_U = 6, SOURCE_V = 7 };

// One tap for a whole span costs about as much as this many taps of the plain kernel.
enum { SPAN_TAP_COST = 6 };

// A box needs a second tap from 1.02 pixels on. This leaves room for rounding.
#define SINGLE_TAP_PIXELS 1.015f

// The positions along one axis that give the boxes of a span's pixels.
typedef struct {
  const float *row;     // From 2 pixels left of the span to 1 pixel right of it.
  const float *rows[4]; // The four pixels in line with each pixel, from the top.
  int pixels;           // The picture's length along the axis.
} Neighbours;

// Along one axis, the centre and the side of each pixel's box, in texture coordinates.
typedef struct {
  _Alignas(64) float positions[SPAN];
  float sides[SPAN];
} Boxes;

// The taps of each pixel of a span, along one axis.
typedef struct {
  _Alignas(64) int counts[SPAN];
  float firsts[SPAN], spacings[SPAN];
} SpanTaps;

// Each pixel's progress. The plain kernel takes those that are not done in the end.
enum { WAITING, IN_THIS_LEVEL, DONE, LEFT_OUT };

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

// Does not call usable_position. A pixel near a NaN or a huge position gets a huge box instead,
// which suits no level, so the plain kernel handles it.
static void find_boxes(Neighbours near, bool has_single_taps, Boxes *restrict to) {
  const float *row = near.row, *const *rows = near.rows;
  if (has_single_taps) { // All boxes of one tap are sampled alike, so their sides do not matter.
    memcpy(to->positions, row, sizeof to->positions);
    memset(to->sides, 0, sizeof to->sides);
    return;
  }
  INDEPENDENT
  for (int i = 0; i < SPAN; i++) {
    const float total = magnitude(row[i - 2]) + magnitude(row[i - 1]) + magnitude(row[i]) +
                        magnitude(row[i + 1]) + magnitude(rows[0][i]) + magnitude(rows[1][i]) +
                        magnitude(rows[2][i]) + magnitude(rows[3][i]);
    const float box = box_side(least_change(row[i - 2], row[i - 1], row[i], row[i + 1]),
                               least_change(rows[0][i], rows[1][i], rows[2][i], rows[3][i]));
    to->sides[i] = either(total < FARTHEST_POSITION, box, FARTHEST_POSITION);
    to->positions[i] = either(total < FARTHEST_POSITION, row[i], 0);
  }
}

// Marks the waiting pixels that suit the level, and returns how many there are.
static int choose_pixels(const Boxes *across, int width, const Boxes *down, int height,
                         int *restrict states) {
  int count = 0;
  INDEPENDENT
  for (int i = 0; i < SPAN; i++) {
    const int suits =
        to_int(states[i] == WAITING) & to_int(suits_level(box_pixels(across->sides[i], width),
                                                          box_pixels(down->sides[i], height)));
    states[i] += suits * IN_THIS_LEVEL;
    count += suits;
  }
  return count;
}

// The pixels of other levels get no taps.
static void find_taps(const Boxes *boxes, int pixels, const int *states, SpanTaps *restrict to) {
  INDEPENDENT
  for (int i = 0; i < SPAN; i++) {
    const Taps taps = taps_over(boxes->positions[i], boxes->sides[i], pixels);
    to->counts[i] = taps.count & -(states[i] == IN_THIS_LEVEL);
    to->firsts[i] = taps.first;
    to->spacings[i] = taps.spacing;
  }
}

static int most_taps(const SpanTaps *taps) {
  int count = 0;
  for (int i = 0; i < SPAN; i++)
    count = taps->counts[i] > count ? taps->counts[i] : count;
  return count;
}

// Every pixel of a span pays for the most taps that any has. Returns the limit on each axis that
// takes the least time, if the plain kernel takes the pixels that exceed it.
static int best_tap_limit(const SpanTaps *columns, const SpanTaps *rows) {
  enum { PLAIN_PIXEL_COST = 6 }; // In taps, to find its box and level.
  const int most_columns = most_taps(columns), most_rows = most_taps(rows);
  int best = 0, least_cost = INT32_MAX;
  for (int limit = (int)larger(most_columns, most_rows); limit >= 0; limit--) {
    int plain_cost = 0;
    for (int i = 0; i < SPAN; i++)
      plain_cost += (PLAIN_PIXEL_COST + columns->counts[i] * rows->counts[i]) &
                    -((columns->counts[i] > limit) | (rows->counts[i] > limit));
    if (plain_cost >= least_cost)
      break;
    const int cost = plain_cost + SPAN_TAP_COST * (int)(smaller(limit, most_columns) *
                                                        smaller(limit, most_rows));
    best = cost < least_cost ? limit : best;
    least_cost = (int)smaller(cost, least_cost);
  }
  return best;
}

static void leave_out_large(SpanTaps *columns, SpanTaps *rows, int *restrict states) {
  const int limit = best_tap_limit(columns, rows);
  INDEPENDENT
  for (int i = 0; i < SPAN; i++) {
    const int stays = -((columns->counts[i] <= limit) & (rows->counts[i] <= limit));
    columns->counts[i] &= stays;
    rows->counts[i] &= stays;
    states[i] = stays ? states[i] : LEFT_OUT;
  }
}

static void sample_tap(const Work *work, int level, const SpanTaps *columns, int column,
                       const SpanTaps *rows, int row, float *to) {
  const Remap *p = work->params;
  Positions at;
  for (int i = 0; i < SPAN; i++) {
    at.x[i] = tap_position(columns->firsts[i], columns->spacings[i], column);
    at.y[i] = tap_position(rows->firsts[i], rows->spacings[i], row);
  }
  sample_span(work->sources[level], p->across[level], p->down[level], &at, to);
}

// Finishes the pixels that are in this level.
static void average_taps(const Work *work, int level, const SpanTaps *columns, const SpanTaps *rows,
                         int *restrict states, float *restrict results) {
  const int most_columns = most_taps(columns), taps = most_columns * most_taps(rows);
  if (taps == 0)
    return;
  _Alignas(64) float firsts[SPAN], values[SPAN], weights[SPAN], sums[SPAN] = {0};
  sample_tap(work, level, columns, 0, rows, 0, firsts);
  for (int i = 0; i < SPAN; i++)
    weights[i] = reciprocal(to_float(columns->counts[i] * rows->counts[i]));
  for (int tap = 1; tap < taps; tap++) {
    const int column = tap % most_columns, row = tap / most_columns;
    sample_tap(work, level, columns, column, rows, row, values);
    for (int i = 0; i < SPAN; i++) {
      const bool has_tap = (column < columns->counts[i]) & (row < rows->counts[i]);
      sums[i] = either(has_tap, add_difference(sums[i], weights[i], values[i], firsts[i]), sums[i]);
    }
  }
  for (int i = 0; i < SPAN; i++) {
    results[i] = either(states[i] == IN_THIS_LEVEL, finish_box(sums[i], firsts[i]), results[i]);
    states[i] = states[i] == IN_THIS_LEVEL ? DONE : states[i];
  }
}

static void remap_one(const Work *work, int x, int y) {
  target_row(work, 0, y)[x] = remap_pixel(*(const Remap *)work->params, *work, NULL, x, y);
}

// The span starts at pixel x, y of the rectangle, and must not be near the picture's sides.
static void remap_span(const Work *work, int x, int y) {
  const Remap *p = work->params;
  const int left = p->first_x + x, row = p->first_y + y;
  const Neighbours u = find_neighbours(p, work->sources[SOURCE_U], left, row, p->width);
  const Neighbours v = find_neighbours(p, work->sources[SOURCE_V], left, row, p->height);
  float *results = target_row(work, 0, y) + x;
  Positions at;
  const bool has_one_column = find_single_taps(u, at.x), has_one_row = find_single_taps(v, at.y);
  if (has_one_column && has_one_row) {
    _Alignas(64) float values[SPAN];
    sample_span(work->sources[0], p->across[0], p->down[0], &at, values);
    for (int i = 0; i < SPAN; i++)
      results[i] = finish_box(0, values[i]);
    return;
  }
  Boxes across, down;
  find_boxes(u, has_one_column, &across);
  find_boxes(v, has_one_row, &down);
  _Alignas(64) int states[SPAN] = {WAITING};
  for (int level = 0, waiting = SPAN; level < REMAP_LEVELS && waiting > 0; level++) {
    const int width = p->across[level].pixels, height = p->down[level].pixels;
    const int chosen = choose_pixels(&across, width, &down, height, states);
    if (chosen == 0)
      continue;
    waiting -= chosen;
    SpanTaps columns, rows;
    find_taps(&across, width, states, &columns);
    find_taps(&down, height, states, &rows);
    leave_out_large(&columns, &rows, states);
    average_taps(work, level, &columns, &rows, states, results);
  }
  for (int i = 0; i < SPAN; i++)
    if (states[i] != DONE)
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
