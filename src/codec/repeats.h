// The search for repeats: greedy, with one candidate for each hash.
#pragma once

#include "codec/huffman.h"

enum { SHORTEST_REPEAT = 4, LONGEST_REPEAT = 258, FARTHEST_REPEAT = 32768 };

// `literals` bytes stand for themselves, and then `length` repeat those `distance` before them.
typedef struct {
  uint32_t literals;
  uint16_t length, distance;
} Repeat;

// Looks for those of at least `shortest` bytes, which is from SHORTEST_REPEAT to 16. `repeats` has
// room for one in every SHORTEST_REPEAT bytes, and one more: the last, whose length is 0.
void find_repeats(const uint8_t *bytes, uint32_t size, uint32_t shortest, Repeat *repeats);
