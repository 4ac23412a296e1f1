// Literal blocks, as shaders/files/lib/deflate.glsl describes them. What a PNG filter leaves of a
// noisy image has few repeats that are worth their cost, so not looking for them is several times
// faster, and often smaller.
#pragma once

#include <stdbool.h>

#include "codec/huffman.h"

typedef struct {
  Huffman huffman;
  uint32_t counted_bits;    // What the words that it was fitted to take.
  uint32_t shortest_repeat; // The fewest bytes that are worth a repeat, outside runs of zeros.
} LiteralCode;

// These two look at samples of a piece. It has at least a word, and for the second
// LEAST_LITERAL_BYTES.
void literals_fit(LiteralCode *code, const uint8_t *bytes, uint32_t size);
bool literals_suffice(const LiteralCode *code, const uint8_t *bytes, uint32_t size);

// Returns the end of what it wrote.
uint8_t *literals_deflate(const LiteralCode *code, const uint8_t *bytes, size_t size, uint8_t *to);
