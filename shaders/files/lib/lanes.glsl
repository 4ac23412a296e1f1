// What the block encoders share. On the CPU each lane (see lib/lanes.glsl) holds one block. Use
// `multiply_add` only where the product is exact, because a GPU fuses the two operations.
//
// NVIDIA's driver 580 may reuse stale values of an array after a loop has written to it. So never
// change an array between two copies of it, and never call a function that fills an array inside an
// unrolled loop.
#ifndef BLOCKS_LANES_GLSL
#define BLOCKS_LANES_GLSL

#include "lib/lanes.glsl"

#ifdef __STDC__
#define OUT
#define multiply_add(a, b, c) ((a) * (b) + (c))
#define ROLLED(count) (count)
#else
#pragma optionNV(unroll all)
#define OUT out
#define multiply_add fma
// Hides a loop's count from the compiler, which would take half a minute to unroll a long body.
#define ROLLED(count) ((count) + min(extent.x, 0))
#endif

#define TEXELS 16
#define VALUES 64
#define AT(texel, channel) (4 * (texel) + (channel))
#define NO_FIT 1e9f // An error that any fit beats.

// A 64-bit block uses only the first two words.
STRUCT(Encoded) {
  Whole words[4];
};

// Rounds to the nearest integer. The magnitude must be below 2^22.
FORMULA Real rounded(Real value) {
  precise Real shifted = value + 12582912.0f, result = shifted - 12582912.0f;
  return result;
}

FORMULA Real rounded_within(Real value, Real top) {
  return rounded(least(most(value, 0.0f), top));
}

// Faster versions of lib/math.glsl's reciprocal and inverse_root, accurate to five digits.
FORMULA Real inverse_of(Real value) {
  precise Real result = real_of_bits(0x7EF311C7u - bits_of_real(value));
  result = result * (2.0f - value * result);
  result = result * (2.0f - value * result);
  return result;
}

FORMULA Real inverse_root_of(Real value) {
  precise Real result = real_of_bits(0x5F3759DFu - (bits_of_real(value) >> 1u)), halved = 0.5f * value;
  result = result * (1.5f - (halved * result) * result);
  result = result * (1.5f - (halved * result) * result);
  return result;
}

#endif
