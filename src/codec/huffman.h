// Deflate with Huffman codes alone. What a PNG filter leaves of a noisy image has few repeats that
// are worth their cost, so not looking for them is several times faster, and often smaller.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { HUFFMAN_SYMBOLS = 257, HUFFMAN_SLACK = 256 };

typedef struct {
  uint8_t lengths[HUFFMAN_SYMBOLS];
  uint16_t codes[HUFFMAN_SYMBOLS];
} Huffman;

// Fits a code to a sample of the bytes. False when they are few, or plainly full of repeats.
bool huffman_fit(Huffman *huffman, const uint8_t *bytes, size_t size);

// Writes a block that is not the last, and ends it on a byte boundary. `to` needs room for twice
// the size and the slack. Returns how much it took.
size_t huffman_deflate(const Huffman *huffman, const uint8_t *bytes, size_t size, uint8_t *to);
