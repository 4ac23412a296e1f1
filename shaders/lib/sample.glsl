// From computed values to the samples of a file.
#ifndef SAMPLE_GLSL
#define SAMPLE_GLSL

// Devices differ on negative zero and on denormals, so both leave as plain zero; and on the bits of
// a NaN, so that leaves as the plain one.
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
