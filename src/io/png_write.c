// A streaming PNG writer. Each strip is filtered and deflated with no knowledge of the others, and
// ends on a byte boundary, so the pieces join into one zlib stream.
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <string.h>

#include "codec/deflate.h"
#include "codec/png_filter.h"
#include "io/format.h"
#include "os/processor.h"

enum {
  CHUNK_FRAME = 12,      // Length, type and CRC.
  CHUNK_BYTES = 1 << 18, // Some readers refuse large chunks.
  ADLER_MODULUS = 65521,
};

static void put_big_endian(uint8_t *to, uint32_t value) {
  for (int i = 0; i < 4; i++)
    to[i] = (uint8_t)(value >> (24 - 8 * i));
}

// Frames the `size` bytes that lie at chunk + 8, and returns the size of the whole chunk.
static size_t frame_chunk(uint8_t *chunk, const char type[4], size_t size) {
  put_big_endian(chunk, (uint32_t)size);
  memcpy(chunk + 4, type, 4);
  put_big_endian(chunk + 8 + size, crc32_gzip_refl(0, chunk + 4, size + 4));
  return size + CHUNK_FRAME;
}

static bool write_small_chunk(Sink *sink, const char type[4], const uint8_t *data, size_t size,
                              Error *error) {
  uint8_t chunk[32];
  memcpy(chunk + 8, data, size);
  return sink_write(sink, chunk, frame_chunk(chunk, type, size), error);
}

static bool begin(Writer *writer, Error *error) {
  static const uint8_t signature[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};
  static const uint8_t colour_types[] = {[1] = 0, [3] = 2, [4] = 6};
  static const uint8_t zlib_header[] = {0x78, 0x01};
  const Layout *layout = &writer->layout;
  uint8_t header[13] = {[8] = (uint8_t)layout->depth, [9] = colour_types[layout->channels]};
  put_big_endian(header, (uint32_t)layout->width);
  put_big_endian(header + 4, (uint32_t)layout->height);
  writer->checksum = 1;
  if (!sink_write(&writer->sink, signature, sizeof signature, error))
    return false;
  if (!write_small_chunk(&writer->sink, "IHDR", header, sizeof header, error))
    return false;
  return write_small_chunk(&writer->sink, "IDAT", zlib_header, sizeof zlib_header, error);
}

static size_t filtered_bytes(const Layout *layout, const Strip *strip) {
  return (layout_row_bytes(layout) + 1) * (size_t)strip->rows;
}

static bool append_chunk(Deflater *deflater, uint8_t *from, size_t size, Buffer *to, Error *error) {
  uint8_t *chunk = to->data + to->size;
  const size_t deflated = deflate_piece(deflater, from, size, chunk + 8);
  if (deflated == 0)
    return fail(error, "cannot compress a PNG strip");
  to->size += frame_chunk(chunk, "IDAT", deflated);
  return true;
}

static bool encode(const Layout *layout, Strip *strip, Buffer *scratch, Error *error) {
  const size_t size = filtered_bytes(layout, strip), room = 2 * size + 1024;
  strip->encoded.size = 0;
  if (!buffer_reserve(scratch, sizeof(Deflater) + size, error) ||
      !buffer_reserve(&strip->encoded, room, error))
    return false;
  Deflater *deflater = (Deflater *)scratch->data;
  uint8_t *filtered = scratch->data + sizeof(Deflater);
  const size_t row_bytes = layout_row_bytes(layout);
  vector_clear_upper_lanes();
  filter_png_rows((SampleRows){.pixels = strip->pixels,
                               .stride = strip->stride,
                               .count = strip->rows,
                               .row_bytes = row_bytes,
                               .pixel_bytes = row_bytes / (size_t)layout->width,
                               .depth = layout->depth},
                  filtered);
  strip->checksum = isal_adler32(1, filtered, size);

  for (size_t done = 0; done < size;) {
    // A last piece may be twice as long, so that a strip just over the size is not cut.
    const size_t piece = size - done < (size_t)2 * CHUNK_BYTES ? size - done : CHUNK_BYTES;
    if (!append_chunk(deflater, filtered + done, piece, &strip->encoded, error))
      return false;
    done += piece;
  }
  return true;
}

// The Adler-32 of two runs of bytes, from the checksum of each.
static uint32_t join_adler(uint32_t first, uint32_t second, size_t second_size) {
  const uint64_t carried = (first & 0xFFFF) + ADLER_MODULUS - 1;
  const uint64_t sum = (carried + (second & 0xFFFF)) % ADLER_MODULUS;
  const uint64_t weighted = (first >> 16) + (second >> 16) + second_size * carried;
  return (uint32_t)(weighted % ADLER_MODULUS << 16 | sum);
}

static bool append(Writer *writer, const Strip *strip, Error *error) {
  writer->checksum =
      join_adler(writer->checksum, strip->checksum, filtered_bytes(&writer->layout, strip));
  return writer_append_encoded(writer, strip, error);
}

static bool end(Writer *writer, Error *error) {
  uint8_t tail[6] = {0x03, 0x00}; // An empty final block; the checksum follows.
  put_big_endian(tail + 2, writer->checksum);
  if (!write_small_chunk(&writer->sink, "IDAT", tail, sizeof tail, error))
    return false;
  return write_small_chunk(&writer->sink, "IEND", tail, 0, error);
}

const Format format_png = {
    .extension = "png",
    .summary = "No colour chunks and no time stamp",
    .depths = {8, 16},
    .begin = begin,
    .encode = encode,
    .append = append,
    .end = end,
};
