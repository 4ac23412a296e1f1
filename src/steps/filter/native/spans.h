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

// Does the work of read_copies for a whole span.
static inline void sample_span(Source of, Copies across, Copies down, const Positions *at,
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
  for (int i = 0; i < SPAN; i += LANES) {
    const Real right = lanes_load(rights + i), share = lanes_load(downs + i);
    const Real upper = mix_pairs(read_pairs(of.pixels, load_wholes(uppers + i)), right);
    const Real lower = any_lane(share > 0.0f)
                           ? mix_pairs(read_pairs(of.pixels, load_wholes(lowers + i)), right)
                           : upper;
    lanes_store(to + i, mix_lanes(upper, lower, share));
  }
  // A pixel between two copies is not between neighbours in memory.
  for (int i = 0; wraps && i < SPAN; i++)
    if (steps[i] != to_int(rights[i] > 0))
      to[i] = bilinear(of, between_copies(across, at->x[i]), between_copies(down, at->y[i]));
  if (across.edge == EDGE_ZERO || down.edge == EDGE_ZERO)
    for (int i = 0; i < SPAN; i++)
      to[i] = faded_outside(to[i], across, down, at->x[i], at->y[i]);
}
