// SplitMix64 (Steele, Lea and Flood, "Fast splittable pseudorandom number generators", 2014). All
// seeded images depend on this sequence, so it must never change.
#pragma once

#include <stdint.h>

typedef struct {
  uint64_t state;
} Random;

static inline uint64_t random_bits(Random *random) {
  uint64_t bits = random->state += 0x9E3779B97F4A7C15u;
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9u;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBu;
  return bits ^ (bits >> 31);
}

// Each pair of a seed and a stream gives an unrelated sequence.
static inline Random random_start(uint32_t seed, uint32_t stream) {
  Random random = {(uint64_t)stream << 32 | seed};
  return (Random){random_bits(&random)};
}

// Uniform in [0, 1), in steps of 2^-24, so a float holds it exactly.
static inline double random_unit(Random *random) {
  return (double)(random_bits(random) >> 40) * 0x1p-24;
}
