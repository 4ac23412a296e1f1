// A vector register's worth of floats, for the few places where plain loops do not vectorise well.
// Only the files of a native/ folder may include this.
#pragma once

#include <stddef.h>
#include <string.h>

#ifdef __AVX2__
#include <immintrin.h>
#endif

#ifdef NO_VECTORS
#define LANES 1
typedef float Lanes;
#else
#if defined(__AVX512F__)
#define LANES 16
#elif defined(__AVX2__)
#define LANES 8
#else
#define LANES 4
#endif
typedef float Lanes __attribute__((vector_size(LANES * sizeof(float))));
#endif

static inline Lanes lanes_load(const float *from) {
  Lanes lanes;
  memcpy(&lanes, from, sizeof lanes);
  return lanes;
}

static inline void lanes_store(float *to, Lanes lanes) {
  memcpy(to, &lanes, sizeof lanes);
}

static inline Lanes lanes_magnitude(Lanes lanes) {
#ifdef NO_VECTORS
  return __builtin_fabsf(lanes);
#else
  typedef int Wholes __attribute__((vector_size(sizeof(Lanes))));
  return (Lanes)((Wholes)lanes & 0x7FFFFFFF);
#endif
}

// to[i] = from[indices[i]], where the indices rise by 0 or 1. The values for one vector are then
// adjacent, so a shuffle replaces a gather. All arrays must be padded to whole vectors.
static inline void lanes_spread(float *to, const float *from, const int *indices, int count) {
  for (int i = 0; i < count; i += LANES) {
#if LANES == 16
    const __m512i offsets =
        _mm512_sub_epi32(_mm512_loadu_si512(indices + i), _mm512_set1_epi32(indices[i]));
    lanes_store(to + i, _mm512_permutexvar_ps(offsets, lanes_load(from + indices[i])));
#elif LANES == 8
    const __m256i offsets = _mm256_sub_epi32(_mm256_loadu_si256((const __m256i *)(indices + i)),
                                             _mm256_set1_epi32(indices[i]));
    lanes_store(to + i, _mm256_permutevar8x32_ps(lanes_load(from + indices[i]), offsets));
#else
    for (int lane = i; lane < i + LANES; lane++)
      to[lane] = from[indices[lane]];
#endif
  }
}

// to[c * stride + i] = from[indices[i] + c], for c from 0 to 3 and i from 0 to 7. Whole loads and
// shuffles are several times quicker than four gathers.
static inline void lanes_transpose(float *to, int stride, const float *from,
                                   const ptrdiff_t indices[8]) {
#if LANES >= 8
  __m256 fours[4];
  for (int i = 0; i < 4; i++)
    fours[i] = _mm256_loadu2_m128(from + indices[i + 4], from + indices[i]);
  const __m256 low[] = {_mm256_unpacklo_ps(fours[0], fours[1]),
                        _mm256_unpacklo_ps(fours[2], fours[3])};
  const __m256 high[] = {_mm256_unpackhi_ps(fours[0], fours[1]),
                         _mm256_unpackhi_ps(fours[2], fours[3])};
  _mm256_storeu_ps(to, _mm256_shuffle_ps(low[0], low[1], 0x44));
  _mm256_storeu_ps(to + stride, _mm256_shuffle_ps(low[0], low[1], 0xEE));
  _mm256_storeu_ps(to + 2 * stride, _mm256_shuffle_ps(high[0], high[1], 0x44));
  _mm256_storeu_ps(to + 3 * stride, _mm256_shuffle_ps(high[0], high[1], 0xEE));
#else
  for (int i = 0; i < 8; i++)
    for (int c = 0; c < 4; c++)
      to[c * stride + i] = from[indices[i] + c];
#endif
}
