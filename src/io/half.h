// IEEE 754 half precision.
#pragma once

#include <math.h>
#include <stdint.h>
#include <string.h>

#define HALF_OVERFLOW 65520.0f // The least float that rounds to infinity.

static inline float half_to_float(uint16_t half) {
  const int exponent = half >> 10 & 31, mantissa = half & 1023;
  const uint32_t bits = ((uint32_t)(half & 0x7FFF) << 13) + (112u << 23);
  float normal = 0;
  memcpy(&normal, &bits, sizeof normal);
  const float magnitude = exponent == 31  ? (mantissa ? NAN : INFINITY)
                          : exponent == 0 ? (float)mantissa * 0x1p-24f
                                          : normal;
  return half >> 15 ? -magnitude : magnitude;
}

// Rounds to the nearest, and ties to even.
static inline uint16_t float_to_half(float value) {
  const float magnitude = fabsf(value);
  const float aligned = magnitude + 0.5f; // One ulp of this sum is the smallest denormal half.
  uint32_t bits = 0, tiny = 0;
  memcpy(&bits, &magnitude, sizeof bits);
  memcpy(&tiny, &aligned, sizeof tiny);
  const uint32_t normal = (bits - (112u << 23) + 0xFFF + (bits >> 13 & 1)) >> 13;
  const uint32_t half = isnan(value)                 ? 0x7E00
                        : magnitude >= HALF_OVERFLOW ? 0x7C00
                        : magnitude < 0x1p-14f       ? tiny & 0x7FF
                                                     : normal;
  return (uint16_t)(half | (signbit(value) ? 0x8000 : 0));
}
