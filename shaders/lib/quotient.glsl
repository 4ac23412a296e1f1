// Division and the square root, rounded to the nearest float. The CPU's own are. A GPU's differ by
// vendor, so there they come from multiplications alone, in doubles, which have the digits to spare.
#ifndef QUOTIENT_GLSL
#define QUOTIENT_GLSL

#include "lib/math.glsl"

// For a positive, finite divisor. Negating the exponent bits comes within 13%, and each Newton step
// squares the error.
FORMULA float quotient(float dividend, float divisor) {
#ifdef __STDC__
  return dividend / divisor;
#else
  float scale = divisor > 1e30f ? 0.0625f : 1.0f; // The reciprocal of the largest is no float.
  precise float scaled = divisor * scale;
  precise double wide = to_double(scaled);
  precise double inverse = to_double(uintBitsToFloat(0x7F000000u - floatBitsToUint(scaled)));
  for (int i = 0; i < 5; i++)
    inverse = inverse + inverse * (to_double(1.0f) - wide * inverse);
  precise double result = (to_double(dividend) * to_double(scale)) * inverse;
  return flushed(to_float(result));
#endif
}

// For a finite value that is 0 or positive, and no denormal.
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
