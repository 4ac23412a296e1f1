// Samples a picture for a span of pixels at a time. Plain loops over the shared formulas find the
// places, and only the reads are written for whole vectors.
#pragma once

#include "base/rect.h"
#include "steps/filter/native/sampling.h"

#include "lib/bilinear.glsl"

// Short enough that neighbouring pixels mostly take the same path, and long enough to pay for
// starting each loop.
enum { SPAN = 64 };

typedef struct {
  _Alignas(64) float x[SPAN];
  float y[SPAN];
} Positions;

// Returns where the copy starts that has all the places between its first and last pixel, or -1 if
// there is none. Subtracting that start from a place is exact.
static inline float find_copy(Copies copies, const float *places) {
  const float periods = copies.edge == EDGE_WRAP ? places[0] * copies.per_pixels : 0;
  const float start =
      to_float(to_int(clamped(periods, 0, FARTHEST_PIXEL))) * to_float(copies.pixels);
  const float end = start + to_float(copies.pixels - 1);
  int are_inside = end < FARTHEST_PIXEL;
  for (int i = 0; i < SPAN; i++)
    are_inside &= to_int(places[i] >= start) & to_int(places[i] <= end);
  return are_inside ? start : -1;
}

static inline void sample_anywhere(Source of, Copies across, Copies down, const Positions *at,
                                   float *restrict to) {
  _Alignas(64) int uppers[SPAN], lowers[SPAN], steps[SPAN];
  _Alignas(64) float rights[SPAN], downs[SPAN];
  int wraps = 0;
  INDEPENDENT
  for (int i = 0; i < SPAN; i++) {
    const Between x = between_copies(across, at->x[i]), y = between_copies(down, at->y[i]);
    uppers[i] = y.first * (int)of.stride + x.first;
    lowers[i] = y.second * (int)of.stride + x.first;
    rights[i] = x.share;
    downs[i] = y.share;
    steps[i] = x.second - x.first;
    wraps |= steps[i] ^ to_int(x.share > 0);
  }
  for (int i = 0; i < SPAN; i += LANES)
    lanes_store(to + i, sample_squares(of.pixels,
                                       (Squares){load_wholes(uppers + i), load_wholes(lowers + i),
                                                 lanes_load(rights + i), lanes_load(downs + i)}));
  // A pixel between two copies is not between neighbours in memory.
  for (int i = 0; wraps && i < SPAN; i++)
    if (steps[i] != to_int(rights[i] > 0))
      to[i] = bilinear(of, between_copies(across, at->x[i]), between_copies(down, at->y[i]));
  if (across.edge == EDGE_ZERO || down.edge == EDGE_ZERO)
    for (int i = 0; i < SPAN; i++)
      to[i] = faded_outside(to[i], across, down, at->x[i], at->y[i]);
}

// Does the work of read_copies for a whole span.
static inline void sample_span(Source of, Copies across, Copies down, const Positions *at,
                               float *restrict to) {
  const float left = find_copy(across, at->x), top = left < 0 ? -1 : find_copy(down, at->y);
  if (top < 0) {
    sample_anywhere(of, across, down, at, to);
    return;
  }
  for (int i = 0; i < SPAN; i += LANES)
    lanes_store(to + i, sample_squares(of.pixels, squares_inside(of, lanes_load(at->x + i) - left,
                                                                 lanes_load(at->y + i) - top)));
}
