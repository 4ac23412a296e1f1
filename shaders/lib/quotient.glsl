// Division from multiplications alone, since the built-in one differs by vendor.
#ifndef QUOTIENT_GLSL
#define QUOTIENT_GLSL

// For a positive, finite divisor. Negating the exponent bits comes within 13%, and each Newton step
// squares the error. In doubles the result is the nearest float, so that x / x is 1.
FORMULA float quotient(float dividend, float divisor) {
  float scale = divisor > 1e30f ? 0.0625f : 1.0f; // The reciprocal of the largest is no float.
  precise float scaled = divisor * scale;
  precise double wide = to_double(scaled);
  precise double inverse = to_double(uintBitsToFloat(0x7F000000u - floatBitsToUint(scaled)));
  UNROLLED for (int i = 0; i < 5; i++)
    inverse = inverse + inverse * (to_double(1.0f) - wide * inverse);
  precise double result = (to_double(dividend) * to_double(scale)) * inverse;
  return flushed(to_float(result));
}

#endif
