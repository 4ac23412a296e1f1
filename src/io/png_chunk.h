// Walks the chunks of a PNG.
#pragma once

#include "io/bytes.h"

enum { PNG_SIGNATURE_BYTES = 8 };

typedef struct {
  const uint8_t *type; // Four letters. The data and then the CRC follow them.
  Content data;
} PngChunk;

// Takes the next chunk from `left`. Returns false if no whole chunk is left.
static inline bool png_next_chunk(Content *left, PngChunk *chunk) {
  enum { OVERHEAD = 12 }; // The length, the type and the CRC.
  if (left->size < OVERHEAD)
    return false;
  *chunk = (PngChunk){left->data + 4, {left->data + 8, read_unsigned(left->data, 4, true)}};
  return skip_content(left, OVERHEAD + chunk->data.size) == OVERHEAD + chunk->data.size;
}

static inline bool png_chunk_is(PngChunk chunk, const char *type) {
  return memcmp(chunk.type, type, 4) == 0;
}
