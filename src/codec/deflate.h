// Deflates pieces that know nothing of each other. Each ends on a byte boundary and is not the last
// block, so that they join into one stream. The bytes are the same on every machine, which is why
// this is no library's work: the fast ones search differently on each kind of processor.
#pragma once

#include "codec/repeats.h"

static inline size_t deflate_room(size_t size) {
  return 2 * size + 512;
}

static inline size_t deflate_scratch_bytes(size_t size) {
  return (size / SHORTEST_REPEAT + 1) * sizeof(Repeat);
}

// `to` has deflate_room. Returns how much of it was used.
size_t deflate_piece(const uint8_t *from, uint32_t size, Repeat *scratch, uint8_t *to);
