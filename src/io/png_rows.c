#include "io/png_rows.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <stdlib.h>

#include "codec/png_unfilter.h"
#include "io/png_chunk.h"
#include "os/processor.h"

enum { BATCH_BYTES = 256 << 10 }; // Rows are inflated in batches that fit a core's cache.

typedef struct {
  struct inflate_state stream;
  Content chunks;  // Those that the stream has not been given.
  bool has_begun;  // The stream has had its first IDAT.
  uint8_t bytes[]; // Two unfiltered rows, and a batch of filtered rows.
} RowDecoder;

static bool take_intact_chunk(Content *chunks, PngChunk *chunk) {
  return png_next_chunk(chunks, chunk) &&
         crc32_gzip_refl(0, chunk->type, 4 + chunk->data.size) ==
             read_unsigned(chunk->data.data + chunk->data.size, 4, true);
}

static bool feed_next_data(RowDecoder *decoder) {
  PngChunk chunk = {0};
  do {
    if (!take_intact_chunk(&decoder->chunks, &chunk))
      return false;
  } while (!decoder->has_begun && !png_chunk_is(chunk, "IDAT"));
  decoder->has_begun = true;
  decoder->stream.next_in = (uint8_t *)chunk.data.data;
  decoder->stream.avail_in = (uint32_t)chunk.data.size;
  return png_chunk_is(chunk, "IDAT");
}

// Inflates until `to` is full or the stream ends. Returns the count of bytes, or -1 on failure.
static int64_t inflate_into(RowDecoder *decoder, uint8_t *to, size_t size) {
  struct inflate_state *stream = &decoder->stream;
  stream->next_out = to;
  stream->avail_out = (uint32_t)size;
  while (isal_inflate(stream) == ISAL_DECOMP_OK) {
    if (stream->avail_out == 0 || stream->block_state == ISAL_BLOCK_FINISH)
      return stream->next_out - to;
    if (stream->avail_in > 0 || !feed_next_data(decoder))
      break;
  }
  return -1;
}

// Whether the stream ends here with the right checksum, and only optional chunks come before IEND.
static bool ends_properly(RowDecoder *decoder) {
  enum { OPTIONAL = 0x20 }; // The type starts with a small letter.
  if (inflate_into(decoder, decoder->bytes, 1) != 0)
    return false;
  for (PngChunk chunk = {0}; take_intact_chunk(&decoder->chunks, &chunk);)
    if (!(chunk.type[0] & OPTIONAL))
      return png_chunk_is(chunk, "IEND");
  return false;
}

// PNG is big-endian.
static void store_row(const uint8_t *restrict row, size_t bytes, int depth, void *restrict to) {
  if (depth == 8)
    memcpy(to, row, bytes);
  else
    for (size_t i = 0; i < bytes / 2; i++)
      ((uint16_t *)to)[i] = (uint16_t)(row[2 * i] << 8 | row[2 * i + 1]);
}

bool png_decode_rows(Content chunks, Raster *raster) {
  const size_t pixel = raster_pixel_bytes(raster), row = pixel * (size_t)raster->width;
  const size_t padded = row + UNFILTER_PADDING, filtered = row + 1;
  const int64_t batch_rows = clamp(BATCH_BYTES / (int64_t)filtered, 1, raster->height);
  RowDecoder *decoder =
      calloc(1, sizeof *decoder + 2 * padded + (size_t)batch_rows * filtered + UNFILTER_PADDING);
  if (!decoder)
    return false;
  isal_inflate_init(&decoder->stream);
  decoder->stream.crc_flag = ISAL_ZLIB;
  decoder->chunks = chunks;
  uint8_t *const rows[2] = {decoder->bytes, decoder->bytes + padded}, *batch = rows[1] + padded;
  bool good = feed_next_data(decoder);
  for (int64_t first = 0; good && first < raster->height; first += batch_rows) {
    const int64_t count = smaller(batch_rows, raster->height - first);
    good = inflate_into(decoder, batch, (size_t)count * filtered) == count * (int64_t)filtered;
    vector_clear_upper_lanes();
    for (int64_t y = first; good && y < first + count; y++) {
      good = unfilter_png_row(rows[y % 2], batch + (size_t)(y - first) * filtered, rows[1 - y % 2],
                              row, pixel);
      store_row(rows[y % 2], row, raster->depth, raster_pixel(raster, 0, y));
    }
  }
  good = good && ends_properly(decoder);
  vector_clear_upper_lanes();
  free(decoder);
  return good;
}
