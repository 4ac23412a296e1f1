// The arithmetic of the block encoders. On the CPU each lane (see lib/lanes.glsl) holds one block.
#ifndef FILES_NUMBERS_GLSL
#define FILES_NUMBERS_GLSL

#include "lib/lanes.glsl"
#include "lib/list.glsl"

#ifdef __STDC__
#define bitCount __builtin_popcount
#define findLSB __builtin_ctz
#endif

#define NO_FIT 1e9f // An error that any fit beats.

#define ROUNDER 12582912.0f // Floats near this are whole numbers.

// Rounds to the nearest integer. The magnitude must be below 2^22.
FORMULA Real rounded(Real value) {
#ifdef nearest_integer
  return nearest_integer(value);
#else
  precise Real shifted = value + ROUNDER, result = shifted - ROUNDER;
  return result;
#endif
}

FORMULA Real rounded_within(Real value, Real top) {
  return rounded(least(most(value, 0.0f), top));
}

// 1 / value, to within 0.3%.
FORMULA Real rough_inverse_of(Real value) {
  precise Real guess = real_of_bits(0x7EF311C7u - bits_of_real(value)), result = guess * (2.0f - value * guess);
  return result;
}

// Faster versions of lib/math.glsl's reciprocal and inverse_root, accurate to five digits.
FORMULA Real inverse_of(Real value) {
  precise Real guess = rough_inverse_of(value), result = guess * (2.0f - value * guess);
  return result;
}

FORMULA Real inverse_root_of(Real value) {
  precise Real result = real_of_bits(0x5F3759DFu - (bits_of_real(value) >> 1u)), halved = 0.5f * value;
  result = result * (1.5f - (halved * result) * result);
  result = result * (1.5f - (halved * result) * result);
  return result;
}

#endif
