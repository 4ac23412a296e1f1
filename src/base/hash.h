// A 64-bit hash, for finding equal nodes, programs and file names. No output depends on its values.
#pragma once

#include <string.h>

#include "base/random.h"

// Each function mixes data into `hash`, whose initial value may be any number.
static inline uint64_t hash_number(uint64_t hash, uint64_t number) {
  return random_bits(&(Random){hash ^ number});
}

static inline uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
  for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
    uint64_t word = 0;
    memcpy(&word, (const char *)bytes + at, size - at < sizeof word ? size - at : sizeof word);
    hash = hash_number(hash, word);
  }
  return hash_number(hash, size);
}

// NULL counts as empty.
static inline uint64_t hash_text(uint64_t hash, const char *text) {
  return hash_bytes(hash, text, text ? strlen(text) : 0);
}
