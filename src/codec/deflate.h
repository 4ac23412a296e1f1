// Deflates pieces that know nothing of each other. Each ends on a byte boundary and is not the last
// block, so that they join into one stream.
#pragma once

#include <isa-l/igzip_lib.h>
#include <stddef.h>
#include <stdint.h>

#include "codec/huffman.h"

// Scratch memory, which needs no setting up.
typedef struct {
  struct isal_zstream stream;
  uint8_t level_memory[ISAL_DEF_LVL1_DEFAULT];
} Deflater;

static inline size_t deflate_room(size_t size) {
  return 2 * size + HUFFMAN_SLACK;
}

// `to` has deflate_room. Returns how much of it was used, or 0 on failure.
size_t deflate_piece(Deflater *deflater, uint8_t *from, size_t size, uint8_t *to);
