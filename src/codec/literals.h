// Deflate blocks that are written without searching for repeats; see
// shaders/files/lib/deflate.glsl. A noisy image has few useful repeats after PNG filtering, so this
// is several times faster, and often smaller.
#pragma once

#include <stdbool.h>

#include "codec/huffman.h"

typedef struct {
  Huffman huffman;
  uint32_t counted_bits;    // The coded size of the sampled words.
  uint32_t shortest_repeat; // The shortest repeat that saves bits, apart from runs of zeros.
} LiteralCode;

// literals_fit builds a code from samples of a piece of at least 8 bytes. literals_suffice
// estimates whether repeats are too rare to search for, in a piece of at least LEAST_LITERAL_BYTES.
void literals_fit(LiteralCode *code, const uint8_t *bytes, uint32_t size);
bool literals_suffice(const LiteralCode *code, const uint8_t *bytes, uint32_t size);

// Writes the block, and returns the end of the output.
uint8_t *literals_deflate(const LiteralCode *code, const uint8_t *bytes, size_t size, uint8_t *to);
