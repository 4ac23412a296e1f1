// Division and the square root, rounded to the nearest float. The CPU's instructions do that already. A GPU's
// result may be a few ulps off, so GLSL takes it as a guess, and corrects it by its exact remainder. The
// remainder is small, so it is right in 32-bit integers even though its terms wrap.
//
// Denormal operands and results count as zero, as they do in the CPU's kernels.
#ifndef QUOTIENT_GLSL
#define QUOTIENT_GLSL

#include "lib/math.glsl"

#define SIGN_BIT 0x80000000u
#define INFINITY_BITS 0x7F800000u
#define NAN_BITS 0x7FC00000u

// With its bias of 127. It is 0 for zero, and 255 for infinity and NaN.
FORMULA int exponent_of(float value) {
  return to_int((floatBitsToUint(value) >> 23) & 255u);
}

// From 2^23 to 2^24, for a normal float.
FORMULA uint significand_of(float value) {
  return (floatBitsToUint(value) & 0x7FFFFFu) | 0x800000u;
}

FORMULA uint float_bits_of(int exponent, uint significand) {
  return (to_uint(exponent - 1) << 23) + significand;
}

// `inverse` is 1 / significand_of(divisor), to within 16 ulps.
FORMULA float corrected_quotient(float dividend, float divisor, float inverse) {
  uint over = significand_of(dividend), under = significand_of(divisor), doubling = to_uint(over < under);
  over <<= doubling;
  uint guess = to_uint(to_float(over) * inverse * 8388608.0f);
  guess += to_uint(to_int(to_float(to_int((over << 23) - guess * under)) * inverse));
  // The guess is now one of the quotient's two neighbours. A quotient is never halfway between them.
  int twice_rest = 2 * to_int((over << 23) - guess * under);
  guess += to_uint(twice_rest > to_int(under)) - to_uint(twice_rest < -to_int(under));

  int top = exponent_of(dividend), bottom = exponent_of(divisor), exponent = top - bottom + 127 - to_int(doubling);
  uint bits = exponent < 1 ? 0u : exponent > 254 ? INFINITY_BITS : float_bits_of(exponent, guess);
  bool is_zero = top == 0 || bottom == 255, is_infinite = top == 255 || bottom == 0;
  bits = is_zero ? 0u : is_infinite ? INFINITY_BITS : bits;
  bits |= (floatBitsToUint(dividend) ^ floatBitsToUint(divisor)) & SIGN_BIT;
  return uintBitsToFloat((is_zero && is_infinite) || is_nan(dividend) || is_nan(divisor) ? NAN_BITS : bits);
}

// The significand, doubled where that makes the exponent even.
FORMULA uint radicand_of(float value) {
  return significand_of(value) << to_uint(~exponent_of(value) & 1);
}

// `inverse` is 1 / sqrt(radicand_of(value) * 2^23), to within 16 ulps.
FORMULA float corrected_root(float value, float inverse) {
  uint radicand = radicand_of(value), guess = to_uint(to_float(radicand) * inverse * 8388608.0f);
  guess += to_uint(to_int(to_float(to_int((radicand << 23) - guess * guess)) * inverse * 0.5f));
  // The guess is now one of the root's two neighbours, and (guess + 1/2)^2 is guess^2 + guess + 1/4.
  int rest = to_int((radicand << 23) - guess * guess);
  guess += to_uint(rest > to_int(guess)) - to_uint(rest <= -to_int(guess));

  uint own = floatBitsToUint(value), bits = float_bits_of((exponent_of(value) + 127) >> 1, guess);
  bits = own > INFINITY_BITS ? NAN_BITS : own == INFINITY_BITS ? own : bits;
  return uintBitsToFloat(exponent_of(value) == 0 ? own & SIGN_BIT : bits);
}

FORMULA float quotient(float dividend, float divisor) {
#ifdef __STDC__
  return dividend / divisor;
#else
  return corrected_quotient(dividend, divisor, 1.0f / to_float(significand_of(divisor)));
#endif
}

FORMULA float nearest_root(float value) {
#ifdef __STDC__
  return sqrtf(value);
#else
  return corrected_root(value, inversesqrt(to_float(radicand_of(value)) * 8388608.0f));
#endif
}

#endif
