// The product of an integer and a factor, where both have more bits than a float holds. C multiplies doubles.
// Many GPUs have no doubles, so GLSL finds the same bits with integers.
#ifndef WIDE_PRODUCT_GLSL
#define WIDE_PRODUCT_GLSL

#include "lib/quotient.glsl"

#define WIDE_LOW_BITS 21

// wide_product returns (high * 2^WIDE_LOW_BITS + low) * factor, rounded to a double and then to a float. `low`
// must not be negative. The factor is a positive double, given as the two words of its bits. The product must
// be zero or a normal float.
#ifdef __STDC__
typedef union {
  double value;
  uint64_t bits;
} DoubleBits;

FORMULA uint upper_word(double factor) {
  return to_uint((DoubleBits){.value = factor}.bits >> 32);
}

FORMULA uint lower_word(double factor) {
  return to_uint((DoubleBits){.value = factor}.bits);
}

FORMULA float wide_product(int high, int low, uint factor_upper, uint factor_lower) {
  const DoubleBits factor = {.bits = (uint64_t)factor_upper << 32 | factor_lower};
  return to_float((to_double(high) * (1 << WIDE_LOW_BITS) + low) * factor.value);
}
#else
// In these functions a vector is one long integer, with its lowest word first.
uvec2 wide_sum(uvec2 a, uvec2 b) {
  return uvec2(a.x + b.x, a.y + b.y + uint(a.x + b.x < a.x));
}

uvec2 word_product(uint a, uint b) {
  return uvec2(a * b, multiply_high(a, b));
}

uvec4 full_product(uvec2 a, uvec2 b) {
  uvec2 low = word_product(a.x, b.x), middle = wide_sum(word_product(a.y, b.x), uvec2(low.y, 0u));
  uvec2 other_middle = wide_sum(word_product(a.x, b.y), uvec2(middle.x, 0u));
  return uvec4(low.x, other_middle.x, wide_sum(wide_sum(word_product(a.y, b.y), uvec2(middle.y, 0u)), uvec2(other_middle.y, 0u)));
}

uvec2 shifted_up(uvec2 a, int bits) {
  return bits >= 32 ? uvec2(0u, a.x << (bits & 31)) : uvec2(a.x << bits, (a.y << bits) | (a.x >> 1 >> (31 - bits)));
}

float wide_product(int high, int low, uint factor_upper, uint factor_lower) {
  uvec2 number = wide_sum(uvec2(high << WIDE_LOW_BITS, high >> (32 - WIDE_LOW_BITS)), uvec2(low, 0u));
  uint sign_bit = number.y & SIGN_BIT;
  number = sign_bit != 0u ? wide_sum(~number, uvec2(1u, 0u)) : number;
  // Both operands are shifted until their top bits are set.
  int shift = number.y != 0u ? 31 - findMSB(number.y) : 63 - findMSB(number.x | 1u);
  uvec4 product = full_product(shifted_up(number, shift), shifted_up(uvec2(factor_lower, factor_upper | 0x100000u), 11));

  int spare = 7 + int(product.w >> 31); // The bits of the top word that a float does not hold.
  uint significand = product.w >> spare, dropped = (product.z << (32 - spare)) | product.y | product.x;
  uint fraction = (product.w << (32 - spare)) | (product.z >> spare) | uint(dropped != 0u);
  // A double keeps 29 bits of the fraction, so it rounds anything within 4 of a half to a tie.
  significand += fraction > SIGN_BIT + 4u ? 1u : fraction >= SIGN_BIT - 4u ? significand & 1u : 0u;
  int exponent = int(factor_upper >> 20) - 1023 + 127 + (63 - shift) + (spare - 7);
  return number == uvec2(0u) ? 0.0f : uintBitsToFloat(sign_bit | float_bits_of(exponent, significand));
}
#endif

#endif
