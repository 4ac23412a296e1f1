// Converts computed values to the samples of a file.
#ifndef SAMPLE_GLSL
#define SAMPLE_GLSL

// Devices disagree on negative zero, denormals and the bits of a NaN. So the first two become +0, and every
// NaN becomes the standard quiet NaN.
FORMULA float canonical(float value) {
  uint bits = floatBitsToUint(value);
  bits = (bits & 0x7FFFFFFFu) > 0x7F800000u ? 0x7FC00000u : bits;
  return uintBitsToFloat((bits & 0x7F800000u) == 0u ? 0u : bits);
}

// NaN becomes 0.
FORMULA int quantize(float value, float largest) {
  precise float code = min(max_else(value, 0.0f), 1.0f) * largest + 0.5f;
  return to_int(code);
}

#endif
