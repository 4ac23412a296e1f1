// Floats as sort keys, and ranks as floats.
#ifndef ORDER_GLSL
#define ORDER_GLSL

#include "lib/sample.glsl"

#define NAN_KEY 0xFFFFFFFFu

// Keys compare as their floats do. Both zeros share one, and NaN comes last.
FORMULA uint float_key(float value) {
  uint bits = floatBitsToUint(canonical(value));
  return (bits & 0x7FFFFFFFu) > 0x7F800000u ? NAN_KEY : bits >> 31 != 0u ? ~bits : bits | 0x80000000u;
}

FORMULA float key_float(uint key) {
  return uintBitsToFloat(key >> 31 != 0u ? key & 0x7FFFFFFFu : ~key);
}

// The mean of the ranks from `first` to `last`, given rank_share of src/device/gl/sort.h. In doubles,
// the result is the nearest float even past 2^24 values.
FORMULA float mean_rank(uint first, uint last, double share) {
  precise double rank = to_double(first + last) * share;
  return share == 0.0f ? 0.5f : to_float(rank);
}

#endif
