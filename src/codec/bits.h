// Writes bits in deflate's order, least significant first.
#pragma once

#include <stdint.h>
#include <string.h>

enum { MOST_BITS = 56 }; // The most that one call of bits_put can write.

typedef struct {
  uint8_t *next;
  uint64_t bits;
  unsigned count; // The number of pending bits: under 8 between calls.
} Bits;

// Always stores 8 bytes at `next`, so the buffer needs that much spare room.
static inline void bits_put(Bits *to, uint64_t bits, unsigned count) {
  to->bits |= bits << to->count;
  to->count += count;
  memcpy(to->next, &to->bits, sizeof to->bits);
  to->next += to->count / 8;
  to->bits >>= to->count & ~7u;
  to->count %= 8;
}

// Starts a stored (uncompressed) block, whose data the caller writes at `next`. An empty stored
// block pads the stream to a byte boundary.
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

// The length of the common prefix of `a` and `b`. At most `most` bytes of each are read.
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
