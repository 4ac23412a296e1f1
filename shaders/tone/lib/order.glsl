// Floats as sort keys, and ranks as floats.
#ifndef ORDER_GLSL
#define ORDER_GLSL

#include "lib/sample.glsl"

#define NAN_KEY 0xFFFFFFFFu

// Maps a float to an integer with the same order. +0 and -0 get the same key, and NaN sorts last.
FORMULA uint float_key(float value) {
  uint bits = floatBitsToUint(canonical(value));
  return (bits & 0x7FFFFFFFu) > 0x7F800000u ? NAN_KEY : bits >> 31 != 0u ? ~bits : bits | 0x80000000u;
}

FORMULA float key_float(uint key) {
  return uintBitsToFloat(key >> 31 != 0u ? key & 0x7FFFFFFFu : ~key);
}

// Returns the mean of the ranks from `first` to `last`, scaled to 0..1. `share` comes from rank_share.
// Doubles keep the result correctly rounded even with more than 2^24 values.
FORMULA float mean_rank(uint first, uint last, double share) {
  precise double rank = to_double(first + last) * share;
  return share == 0.0f ? 0.5f : to_float(rank);
}

#endif
