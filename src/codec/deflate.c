#include "codec/deflate.h"

#include <string.h>

enum { TRIAL_BYTES = 1 << 13 };

// Returns the size of the deflated bytes, or 0 if they do not fit.
//
// With no history, ISA-L hashes a register that still holds the stream's address, and its output
// varies from run to run. So the first byte goes in a stored block, and serves as its dictionary.
static size_t deflate_repeats(Deflater *deflater, uint8_t *from, size_t size, uint8_t *to,
                              size_t room) {
  const uint8_t stored[] = {0x00, 0x01, 0x00, 0xFE, 0xFF, from[0]};
  memcpy(to, stored, sizeof stored);
  struct isal_zstream *stream = &deflater->stream;
  isal_deflate_init(stream);
  stream->level = 1;
  stream->level_buf = deflater->level_memory;
  stream->level_buf_size = sizeof deflater->level_memory;
  stream->flush = SYNC_FLUSH;
  stream->next_in = from + 1;
  stream->avail_in = (uint32_t)size - 1;
  stream->next_out = to + sizeof stored;
  stream->avail_out = (uint32_t)(room - sizeof stored);
  if (isal_deflate_set_dict(stream, from, 1) != COMP_OK || isal_deflate(stream) != COMP_OK)
    return 0;
  return stream->avail_out > 0 ? sizeof stored + stream->total_out : 0;
}

// Tries both on a piece from the middle, which shows the repeats that a sample of words does not.
static bool suits_huffman(Deflater *deflater, Huffman *huffman, uint8_t *from, size_t size,
                          uint8_t *to) {
  uint8_t *trial = from + size / 2;
  if (!huffman_fit(huffman, from, size))
    return false;
  const size_t with_codes = huffman_deflate(huffman, trial, TRIAL_BYTES, to);
  const size_t with_repeats = deflate_repeats(deflater, trial, TRIAL_BYTES, to, size);
  return with_codes * 100 < with_repeats * 97;
}

size_t deflate_piece(Deflater *deflater, uint8_t *from, size_t size, uint8_t *to) {
  Huffman huffman;
  if (suits_huffman(deflater, &huffman, from, size, to))
    return huffman_deflate(&huffman, from, size, to);
  return deflate_repeats(deflater, from, size, to, deflate_room(size));
}
