// Bilinear sampling for a vector of pixels, with the arithmetic of shaders/lib/bilinear.glsl.
#pragma once

#include "device/cpu/lane_math.h"

#include "lib/lanes.glsl"

// Two pixels that are neighbours in a row, for each lane.
typedef struct {
  Real left, right;
} Pairs;

// Declare this `volatile` to keep the lanes in memory, from where they load faster than they can be
// extracted from a register.
typedef union {
  Whole all;
  int lanes[LANES];
} Offsets;

// One 64-bit load for each pair takes less than half the time of two gathers. An offset counts as
// signed. It may be that of a buffer's last pixel, because every buffer ends with a spare vector.
FORMULA Pairs read_pairs(const float *pixels, Whole offsets) {
#if LANES == 16
  const __m512i all = (__m512i)offsets;
  const Real low = (Real)_mm512_i32gather_pd(_mm512_castsi512_si256(all), pixels, 4);
  const Real high = (Real)_mm512_i32gather_pd(_mm512_extracti64x4_epi64(all, 1), pixels, 4);
  const Truth even = {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30};
  return (Pairs){_mm512_permutex2var_ps(low, (__m512i)even, high),
                 _mm512_permutex2var_ps(low, (__m512i)(even + 1), high)};
#elif LANES == 8
  // AVX2's gathers are slow on AMD's processors, and on Intel's since the fix for Downfall.
  const volatile Offsets at = {offsets};
  Real pairs[LANES];
  for (int lane = 0; lane < LANES; lane++) {
    double pair;
    memcpy(&pair, pixels + at.lanes[lane], sizeof pair);
    pairs[lane] = (Real)_mm256_set1_pd(pair);
  }
  Real halves[2];
  for (ptrdiff_t i = 0; i < 2; i++)
    halves[i] = _mm256_blend_ps(_mm256_blend_ps(pairs[2 * i], pairs[2 * i + 1], 0x0C),
                                _mm256_blend_ps(pairs[2 * i + 4], pairs[2 * i + 5], 0xC0), 0xF0);
  return (Pairs){_mm256_shuffle_ps(halves[0], halves[1], 0x88),
                 _mm256_shuffle_ps(halves[0], halves[1], 0xDD)};
#else
  const Offsets at = {offsets};
  float left[LANES], right[LANES];
  for (int lane = 0; lane < LANES; lane++) {
    left[lane] = pixels[at.lanes[lane]];
    right[lane] = pixels[at.lanes[lane] + 1];
  }
  return (Pairs){lanes_load(left), lanes_load(right)};
#endif
}

FORMULA Real mix_lanes(Real from, Real to, Real share) {
  return flushed(from + flushed(flushed(to - from) * share));
}

// A right pixel with no weight may lie outside the picture, or be infinite, so it is left out.
FORMULA Real mix_pairs(Pairs pairs, Real share) {
  return mix_lanes(pairs.left, pick(share > 0.0f, pairs.right, pairs.left), share);
}

// Where a vector of positions lies in a picture.
typedef struct {
  Whole upper, lower; // The offsets of the pairs of pixels above and below.
  Real right, down;   // The weights of the right pixels and of the lower pairs.
} Squares;

// The positions must lie between the centres of the first and the last pixel.
FORMULA Squares squares_inside(Source of, Real x, Real y) {
  const Whole column = whole_of(x), row = whole_of(y), upper = row * (uint)of.stride + column;
  const Real down = y - real_of(row);
  return (Squares){upper, pick_whole(down > 0.0f, upper + (uint)of.stride, upper),
                   x - real_of(column), down};
}

FORMULA Real sample_squares(const float *pixels, Squares at) {
  const Real upper = mix_pairs(read_pairs(pixels, at.upper), at.right);
  const Real lower =
      any_lane(at.down > 0.0f) ? mix_pairs(read_pairs(pixels, at.lower), at.right) : upper;
  return mix_lanes(upper, lower, at.down);
}

FORMULA Whole load_wholes(const int *from) {
  Whole wholes;
  memcpy(&wholes, from, sizeof wholes);
  return wholes;
}

// The number of each lane: 0, 1, 2 and so on.
FORMULA Real lane_numbers(void) {
  static const float numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  return lanes_load(numbers);
}
