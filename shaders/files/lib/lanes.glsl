// Lets one encoder compile for a GPU thread or for the CPU's vectors. In GLSL, Real, Whole and
// Truth are float, uint and bool. On the CPU (src/device/cpu/lane_math.h) they are vectors, with
// one block in each lane. All blocks must therefore take the same loops and array indices, and use
// `pick` in place of branches. `any_lane` may skip only work that would change nothing. Use
// `multiply_add` only where the product is exact, because a GPU fuses the two operations.
//
// NVIDIA's driver 580 may reuse stale values of an array after a loop has written to it. So never
// change an array between two copies of it, and never call a function that fills an array inside an
// unrolled loop.
#ifndef BLOCKS_LANES_GLSL
#define BLOCKS_LANES_GLSL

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

#ifndef HAS_LANES
#define Real float
#define Whole uint
#define Truth bool
#define real(value) to_float(value)
#define whole(value) to_uint(value)
#define least(a, b) min(a, b)
#define most(a, b) max(a, b)
#define pick(first, a, b) ((first) ? real(a) : real(b))
#define pick_whole(first, a, b) ((first) ? whole(a) : whole(b))
#define both(a, b) ((a) && (b))
#define any_lane(truth) (truth)
#define real_of(value) to_float(value)
#define whole_of(value) to_uint(value)
#define bits_of_real(value) floatBitsToUint(value)
#define real_of_bits(bits) uintBitsToFloat(bits)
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
