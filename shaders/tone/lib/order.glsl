// Floats as sort keys, and ranks as floats.
#ifndef ORDER_GLSL
#define ORDER_GLSL

#include "lib/sample.glsl"
#include "lib/wide_product.glsl"

#define NAN_KEY 0xFFFFFFFFu

// Maps a float to an integer with the same order. +0 and -0 get the same key, and NaN sorts last.
FORMULA uint float_key(float value) {
  uint bits = floatBitsToUint(canonical(value));
  return (bits & 0x7FFFFFFFu) > 0x7F800000u ? NAN_KEY : bits >> 31 != 0u ? ~bits : bits | 0x80000000u;
}

FORMULA float key_float(uint key) {
  return uintBitsToFloat(key >> 31 != 0u ? key & 0x7FFFFFFFu : ~key);
}

// Returns the mean of the ranks from `first` to `last`, scaled to 0..1. The share is rank_share's, as the two
// words that wide_product takes, because there may be more than 2^24 values.
FORMULA float mean_rank(uint first, uint last, uint share_upper, uint share_lower) {
  return share_upper == 0u ? 0.5f : wide_product(0, to_int(first + last), share_upper, share_lower);
}

#endif
