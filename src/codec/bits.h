// Writes bits in deflate's order, lowest first.
#pragma once

#include <stdint.h>
#include <string.h>

enum { MOST_BITS = 56 }; // At once.

typedef struct {
  uint8_t *next;
  uint64_t bits;
  unsigned count; // Under 8 between calls.
} Bits;

// It writes 8 bytes at `next`, however few the bits.
static inline void bits_put(Bits *to, uint64_t bits, unsigned count) {
  to->bits |= bits << to->count;
  to->count += count;
  memcpy(to->next, &to->bits, sizeof to->bits);
  to->next += to->count / 8;
  to->bits >>= to->count & ~7u;
  to->count %= 8;
}

// Starts a stored block, whose bytes then go at `next`. An empty one ends a piece on a whole byte.
static inline void bits_put_stored_header(Bits *to, uint16_t size) {
  bits_put(to, 0, 3);
  bits_put(to, 0, (8 - to->count) % 8);
  bits_put(to, size | (uint32_t)~size << 16, 32);
}

static inline uint64_t load_word(const uint8_t *bytes) {
  uint64_t word = 0;
  memcpy(&word, bytes, sizeof word);
  return word;
}

// How many of their first bytes are equal, up to `most`. It reads only those.
static inline size_t common_length(const uint8_t *a, const uint8_t *b, size_t most) {
  size_t length = 0;
  for (; length + 8 <= most; length += 8) {
    const uint64_t difference = load_word(a + length) ^ load_word(b + length);
    if (difference)
      return length + (size_t)__builtin_ctzll(difference) / 8;
  }
  while (length < most && a[length] == b[length])
    length++;
  return length;
}
