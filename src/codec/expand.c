#include "codec/expand.h"

#include <isa-l/igzip_lib.h>
#include <stdlib.h>
#include <zstd.h>

#include "os/library.h"
#include "os/processor.h"

bool expand_zlib(Content from, size_t most, Buffer *to, Error *error) {
  struct inflate_state *stream = malloc(sizeof *stream);
  if (!stream || !buffer_reserve(to, most, error)) {
    free(stream);
    return fail_memory(error);
  }
  isal_inflate_init(stream);
  stream->crc_flag = ISAL_ZLIB;
  stream->next_in = (uint8_t *)from.data;
  stream->avail_in = from.size < UINT32_MAX ? (uint32_t)from.size : UINT32_MAX;
  stream->next_out = to->data;
  stream->avail_out = most < UINT32_MAX ? (uint32_t)most : UINT32_MAX;
  const bool is_whole =
      isal_inflate(stream) == ISAL_DECOMP_OK && stream->block_state == ISAL_BLOCK_FINISH;
  vector_clear_upper_lanes();
  to->size = is_whole ? stream->total_out : 0;
  free(stream);
  return true;
}

bool expand_zstd(Content from, size_t most, Buffer *to, Error *error) {
  __typeof__(ZSTD_decompress) *decompress = NULL;
  if (!library_import(ZSTD_LIBRARY, &(Import){"ZSTD_decompress", &decompress}, 1, error))
    return blame(error, "Zstandard needs libzstd");
  if (!buffer_reserve(to, most, error))
    return false;
  const size_t size = decompress(to->data, most, from.data, from.size);
  to->size = size <= most ? size : 0; // An error's code is a huge number.
  return true;
}
