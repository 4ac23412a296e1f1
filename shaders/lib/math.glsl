// Roots and powers built from additions and multiplications, because GLSL's own differ between vendors.
#ifndef MATH_GLSL
#define MATH_GLSL

// The C versions of these two functions are written to vectorise. GLSL has its own versions, because NVIDIA's
// driver 580 miscompiles the C ones when they are used together.
#ifdef __STDC__
// For |value| below 2^31. Baseline x86-64 has no rounding instruction.
FORMULA int floor_to_int(float value) {
#ifdef __SSE4_1__
  return to_int(floorf(value));
#else
  int whole = to_int(value);
  return to_float(whole) > value ? whole - 1 : whole;
#endif
}

// A branch-free `first ? a : b`. Use it where GCC would not vectorise the operator: when the condition is the
// same at every pixel, or when it guards a lot of work.
FORMULA float either(bool first, float a, float b) {
  uint mask = 0u - to_uint(first);
  return uintBitsToFloat((floatBitsToUint(a) & mask) | (floatBitsToUint(b) & ~mask));
}
#else
FORMULA int floor_to_int(float value) {
  return int(floor(value));
}

FORMULA float either(bool first, float a, float b) {
  return first ? a : b;
}
#endif

FORMULA float magnitude(float value) {
  return uintBitsToFloat(floatBitsToUint(value) & 0x7FFFFFFFu);
}

FORMULA float clamped(float value, float least, float most) {
  return min(max(value, least), most);
}

FORMULA float lerp(float from, float to, float t) {
  precise float value = from + (to - from) * t;
  return value;
}

// The first guess, from halving the exponent bits, is within 3.5%. Each Newton step squares the error.
FORMULA float inverse_root(float value) {
  precise float root = uintBitsToFloat(0x5F3759DFu - (floatBitsToUint(value) >> 1));
  precise float halved = 0.5f * value;
  root = root + root * (0.5f - (halved * root) * root);
  root = root + root * (0.5f - (halved * root) * root);
  root = root + root * (0.5f - (halved * root) * root);
  return root;
}

// The value must be positive and at most 1e30. The first guess, from negating the exponent bits, is within
// 5%. This is far faster on a GPU than `quotient`, but is not always rounded to the nearest float.
FORMULA float reciprocal(float value) {
  precise float inverse = uintBitsToFloat(0x7EF311C7u - floatBitsToUint(value));
  inverse = inverse + inverse * (1.0f - value * inverse);
  inverse = inverse + inverse * (1.0f - value * inverse);
  inverse = inverse + inverse * (1.0f - value * inverse);
  return inverse;
}

FORMULA float square_root(float value) {
  precise float root = value * inverse_root(max(value, 1e-30f));
  return root;
}

// The value must be positive. It is split into an exponent and a mantissa m between sqrt(1/2) and sqrt(2),
// and log2(m) is found from the series for 2 atanh((m - 1) / (m + 1)) / ln 2.
FORMULA float logarithm_2(float value) {
  int exponent = to_int((floatBitsToUint(value) + 0x004AFB0Du) >> 23) - 127;
  float mantissa = uintBitsToFloat(floatBitsToUint(value) - (to_uint(exponent) << 23));
  precise float sum = mantissa + 1.0f;
  float root = inverse_root(sum);
  precise float s = (mantissa - 1.0f) * (root * root);
  precise float q = s * s;
  precise float series =
      2.88539008f + q * (0.961796694f + q * (0.577078016f + q * (0.412198583f + q * 0.320598898f)));
  precise float result = to_float(exponent) + s * series;
  return result;
}

// Returns e^t by Taylor's series, where |t| is at most ln(2) / 2.
FORMULA float exponential_series(float t) {
  precise float series = 0.00833333333f + t * (0.00138888889f + t * 0.000198412698f);
  series = 1.0f + t * (1.0f + t * (0.5f + t * (0.166666667f + t * (0.0416666667f + t * series))));
  return series;
}

// Returns 2^exponent for an exponent of at most 0. A result below 2^-100 becomes 0.
FORMULA float exponential_2(float exponent) {
  float limited = either(exponent < -100.0f, 0.0f, exponent);
  precise float nudged = limited - 0.5f;
  int whole = to_int(nudged);
  precise float t = (limited - to_float(whole)) * 0.693147181f;
  precise float result = exponential_series(t) * uintBitsToFloat(to_uint(whole + 127) << 23);
  return either(exponent < -100.0f, 0.0f, result);
}

#endif
