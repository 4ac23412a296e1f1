#include "codec/deflate.h"

#include "codec/literals.h"

#include "base/glsl.h"

#include "files/lib/deflate.glsl"

enum { STORED_HEADER_BYTES = 5 };

static size_t store(const uint8_t *from, uint16_t size, uint8_t *to) {
  bits_put_stored_header(&(Bits){to}, size);
  memcpy(to + STORED_HEADER_BYTES, from, size);
  return STORED_HEADER_BYTES + (size_t)size;
}

size_t deflate_piece(const uint8_t *from, uint32_t size, Repeat *scratch, uint8_t *to) {
  if (size < 8)
    return store(from, (uint16_t)size, to);
  LiteralCode code;
  literals_fit(&code, from, size);
  if (size >= LEAST_LITERAL_BYTES && literals_suffice(&code, from, size))
    return (size_t)(literals_deflate(&code, from, size, to) - to);
  find_repeats(from, size, code.shortest_repeat, scratch);
  const size_t deflated = (size_t)(block_deflate(from, scratch, to) - to);
  if (size <= UINT16_MAX && deflated > STORED_HEADER_BYTES + size)
    return store(from, (uint16_t)size, to);
  return deflated;
}

void zlib_tail(uint8_t tail[ZLIB_TAIL_BYTES], uint32_t adler) {
  tail[0] = 3;
  tail[1] = 0;
  for (int i = 0; i < 4; i++)
    tail[2 + i] = (uint8_t)(adler >> (24 - 8 * i));
}
