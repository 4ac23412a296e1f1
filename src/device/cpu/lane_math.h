// The SIMD version of shaders/lib/lanes.glsl: each value is a vector, with a lane for each pixel or
// block. Only the files of a native/ folder may include this.
#pragma once

#include "device/cpu/lanes.h"

#include "device/cpu/glsl.h"

#if LANES > 1
#define HAS_LANES

typedef float Real __attribute__((vector_size(LANES * sizeof(float))));
typedef uint Whole __attribute__((vector_size(sizeof(Real))));
typedef int Truth __attribute__((vector_size(sizeof(Real)))); // All ones, or zero.

// Each of these macros accepts a vector or a scalar.
#define real(value) ((value) - (Real){0})
#define whole(value) ((value) + (Whole){0})
#define least(a, b) lanes_least(real(a), real(b))
#define most(a, b) lanes_most(real(a), real(b))
#define most_else most
#define absolute(value) lanes_magnitude(value)
#define pick(first, a, b) ((Real)pick_whole(first, (Whole)real(a), (Whole)real(b)))
#define pick_whole(first, a, b) lanes_pick(first, whole(a), whole(b))
#define only_if(truth, value) ((Real)((Whole)(truth) & (Whole)real(value)))

#define both(a, b) ((a) & (b))
#define real_of(value) __builtin_convertvector((Truth)(value), Real)
#define whole_of(value) ((Whole) __builtin_convertvector(value, Truth))
#define bits_of_real(value) ((Whole)(value))
#define real_of_bits(bits) ((Real)(bits))

#if LANES == 8 // At other widths, adding and subtracting a large number is as fast.
#define nearest_integer(value) _mm256_round_ps(value, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC)
#endif

FORMULA Whole lanes_pick(Truth first, Whole a, Whole b) {
#if LANES == 8
  return (Whole)_mm256_blendv_ps((Real)b, (Real)a, (Real)first);
#else
  return (a & (Whole)first) | (b & ~(Whole)first);
#endif
}

// Where either is NaN, these two give b.
FORMULA Real lanes_least(Real a, Real b) {
#if LANES == 16
  return _mm512_min_ps(a, b);
#elif LANES == 8
  return _mm256_min_ps(a, b);
#elif defined(__wasm__)
  return (Real)wasm_f32x4_pmin((v128_t)b, (v128_t)a);
#else
  return pick(a < b, a, b);
#endif
}

FORMULA Real lanes_most(Real a, Real b) {
#if LANES == 16
  return _mm512_max_ps(a, b);
#elif LANES == 8
  return _mm256_max_ps(a, b);
#elif defined(__wasm__)
  return (Real)wasm_f32x4_pmax((v128_t)b, (v128_t)a);
#else
  return pick(a > b, a, b);
#endif
}

FORMULA Real multiply_add(Real a, Real b, Real c) {
#if LANES == 16
  return _mm512_fmadd_ps(a, b, c);
#else
  return a * b + c;
#endif
}

FORMULA bool any_lane(Truth truth) {
#if LANES == 16
  return _mm512_movepi32_mask((__m512i)truth) != 0;
#elif LANES == 8
  return _mm256_movemask_ps((Real)truth) != 0;
#elif defined(__wasm__)
  return wasm_v128_any_true((v128_t)truth);
#else
  int any = 0;
  for (int lane = 0; lane < LANES; lane++)
    any |= truth[lane];
  return any != 0;
#endif
}
#endif
