// The fluid and its solver avoid denormals, which the CPU flushes and a GPU may not. Every value
// that they store is zero or at least 1e-20 in magnitude. An intermediate denormal is too small to
// change the rounding of such a value.
#ifndef SMALL_GLSL
#define SMALL_GLSL

#include "lib/map.glsl"

// Compares bits, so that NaN is kept.
FORMULA float zero_below(float least, float value) {
  return either((floatBitsToUint(value) & 0x7FFFFFFFu) < floatBitsToUint(least), 0.0f, value);
}

FORMULA float stored(float value) {
  return zero_below(1e-20f, value);
}

#endif
