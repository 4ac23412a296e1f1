// Huffman codes in the canonical form of RFC 1951.
#pragma once

#include "codec/bits.h"

enum { MAX_SYMBOLS = 286 };

typedef struct {
  uint8_t lengths[MAX_SYMBOLS]; // 0 for a symbol without a code.
  uint16_t codes[MAX_SYMBOLS];  // Bit-reversed, ready for bits_put.
} Huffman;

// Assigns a code of at most `longest` bits to each symbol whose weight is not zero. At least two
// symbols always get a code.
void huffman_build(Huffman *huffman, const uint32_t *weights, int symbols, int longest);

static inline void huffman_put(Bits *to, const Huffman *huffman, int symbol) {
  bits_put(to, huffman->codes[symbol], huffman->lengths[symbol]);
}

// Writes the code of each byte. No code may be longer than MOST_BITS / 4.
static inline void huffman_put_bytes(Bits *to, const Huffman *huffman, const uint8_t *bytes,
                                     size_t size) {
  size_t at = 0;
  for (; at + 4 <= size; at += 4) {
    uint64_t bits = 0;
    unsigned count = 0;
    for (size_t i = at; i < at + 4; i++) {
      bits |= (uint64_t)huffman->codes[bytes[i]] << count;
      count += huffman->lengths[bytes[i]];
    }
    bits_put(to, bits, count);
  }
  for (; at < size; at++)
    huffman_put(to, huffman, bytes[at]);
}

static inline unsigned reverse_bits(unsigned code, int length) {
  code = (code & 0x5555) << 1 | (code >> 1 & 0x5555);
  code = (code & 0x3333) << 2 | (code >> 2 & 0x3333);
  code = (code & 0x0F0F) << 4 | (code >> 4 & 0x0F0F);
  return ((code & 0xFF) << 8 | code >> 8) >> (16 - length);
}
