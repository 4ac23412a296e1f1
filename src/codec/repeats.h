// A greedy search for repeats (LZ77 matches), which keeps one candidate for each hash.
#pragma once

#include "codec/huffman.h"

enum { SHORTEST_REPEAT = 4, LONGEST_REPEAT = 258, FARTHEST_REPEAT = 32768 };

// A run of `literals` bytes, followed by `length` bytes that are copied from `distance` bytes back.
typedef struct {
  uint32_t literals;
  uint16_t length, distance;
} Repeat;

// Finds repeats of at least `shortest` bytes, which must be from SHORTEST_REPEAT to 16. `repeats`
// needs room for size / SHORTEST_REPEAT + 1 entries. The last entry written has a length of 0.
void find_repeats(const uint8_t *bytes, uint32_t size, uint32_t shortest, Repeat *repeats);
