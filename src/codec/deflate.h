// Compresses independent pieces of data. Each ends on a byte boundary without a final block, so the
// pieces can be concatenated into one stream. The output is the same on every machine, unlike that
// of the fast libraries, whose search depends on the processor.
#pragma once

#include "codec/repeats.h"

static inline size_t deflate_room(size_t size) {
  return 2 * size + 512;
}

static inline size_t deflate_scratch_bytes(size_t size) {
  return (size / SHORTEST_REPEAT + 1) * sizeof(Repeat);
}

// `to` must hold deflate_room(size) bytes. Returns the compressed size.
size_t deflate_piece(const uint8_t *from, uint32_t size, Repeat *scratch, uint8_t *to);

// A zlib stream has this header before its pieces.
#define ZLIB_HEADER "\x78\x01"
enum { ZLIB_HEADER_BYTES = 2, ZLIB_TAIL_BYTES = 6 };

// Writes what follows them: an empty final block, and the Adler-32 of the data.
void zlib_tail(uint8_t tail[ZLIB_TAIL_BYTES], uint32_t adler);
