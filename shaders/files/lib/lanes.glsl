// An encoder is written for one block. In GLSL a Real, a Whole and a Truth are a float, a uint and a
// bool. With the CPU's vectors (src/device/cpu/lane_math.h) each has a lane for each of several blocks. Loops and
// indices are therefore the same for all blocks, and `pick` stands for a branch. `any_lane` may skip
// work, but only work that would change nothing. `multiply_add` is for a product that is exact, since a
// GPU fuses it.
//
// NVIDIA's driver 580 may reuse what it has read of an array, although a loop has written to it since. So
// an array is never changed between two copies, and a function that fills one is never called in a loop
// that unrolls.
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
// The count of a loop with a long body, which a driver would take half a minute to unroll.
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

// A block of 64 bits has only the first two.
STRUCT(Encoded) {
  Whole words[4];
};

// To the nearest whole number, from below 2^22.
FORMULA Real rounded(Real value) {
  precise Real shifted = value + 12582912.0f, result = shifted - 12582912.0f;
  return result;
}

FORMULA Real rounded_within(Real value, Real top) {
  return rounded(least(most(value, 0.0f), top));
}

// These two are as in lib/math.glsl, to five digits.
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
