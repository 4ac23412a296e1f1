// Deflate blocks that use repeats (LZ77 matches).
#pragma once

#include "codec/huffman.h"

enum { SHORTEST_REPEAT = 4, LONGEST_REPEAT = 258, FARTHEST_REPEAT = 32768 };

// A run of `literals` bytes, followed by `length` bytes that are copied from `distance` bytes back.
typedef struct {
  uint32_t literals;
  uint16_t length, distance;
} Repeat;

// A greedy search for repeats of at least `shortest` bytes, which must be from SHORTEST_REPEAT to
// 16. `repeats` needs room for size / SHORTEST_REPEAT + 1 entries. The last one written has a
// length of 0.
void find_repeats(const uint8_t *bytes, uint32_t size, uint32_t shortest, Repeat *repeats);

// Writes the bytes and their repeats as one block, and returns the end of the output.
uint8_t *block_deflate(const uint8_t *bytes, const Repeat *repeats, uint8_t *to);
