// Division and the square root, rounded to the nearest float. The CPU's instructions do that already. A GPU's
// differ between vendors, so GLSL uses Newton's method in doubles, which have precision to spare.
#ifndef QUOTIENT_GLSL
#define QUOTIENT_GLSL

#include "lib/math.glsl"

// The divisor must be positive and finite. The first guess, from negating the exponent bits, is within 13%.
// Each Newton step squares the error.
FORMULA float quotient(float dividend, float divisor) {
#ifdef __STDC__
  return dividend / divisor;
#else
  float scale = divisor > 1e30f ? 0.0625f : 1.0f; // Keeps 1 / scaled from underflowing.
  precise float scaled = divisor * scale;
  precise double wide = to_double(scaled);
  precise double inverse = to_double(uintBitsToFloat(0x7F000000u - floatBitsToUint(scaled)));
  for (int i = 0; i < 5; i++)
    inverse = inverse + inverse * (to_double(1.0f) - wide * inverse);
  precise double result = (to_double(dividend) * to_double(scale)) * inverse;
  return flushed(to_float(result));
#endif
}

// The value must be finite, not negative and not denormal.
FORMULA float nearest_root(float value) {
#ifdef __STDC__
  return sqrtf(value);
#else
  precise double halved = to_double(value) * to_double(0.5f);
  precise double inverse = to_double(uintBitsToFloat(0x5F3759DFu - (floatBitsToUint(value) >> 1)));
  for (int i = 0; i < 4; i++)
    inverse = inverse + inverse * (to_double(0.5f) - (halved * inverse) * inverse);
  precise double root = to_double(value) * inverse;
  return value > 0.0f ? to_float(root) : 0.0f;
#endif
}

#endif
