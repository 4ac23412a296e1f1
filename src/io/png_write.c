// A streaming PNG writer. Each strip is filtered and deflated independently of the others, and ends
// on a byte boundary, so the results join into one zlib stream.
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <string.h>

#include "codec/deflate.h"
#include "codec/png_filter.h"
#include "io/format.h"
#include "os/processor.h"

#include "base/glsl.h"

#include "files/lib/png.glsl"

enum {
  CHUNK_FRAME = 12, // Length, type and CRC.
  ADLER_MODULUS = 65521,
};

static void put_big_endian(uint8_t *to, uint32_t value) {
  for (int i = 0; i < 4; i++)
    to[i] = (uint8_t)(value >> (24 - 8 * i));
}

// Adds the length, type and CRC around the `size` bytes at chunk + 8. Returns the chunk's total
// size.
static size_t frame_chunk(uint8_t *chunk, const char type[4], size_t size) {
  put_big_endian(chunk, (uint32_t)size);
  memcpy(chunk + 4, type, 4);
  put_big_endian(chunk + 8 + size, crc32_gzip_refl(0, chunk + 4, size + 4));
  return size + CHUNK_FRAME;
}

static bool write_small_chunk(Stream *stream, const char type[4], const uint8_t *data, size_t size,
                              Error *error) {
  uint8_t chunk[CHUNK_FRAME + LONGEST_TAG];
  memcpy(chunk + 8, data, size);
  return stream_write(stream, chunk, frame_chunk(chunk, type, size), error);
}

// Writes a tEXt chunk, whose keyword is the tag's label.
static bool write_tag(Stream *stream, const char *tag, Error *error) {
  uint8_t text[LONGEST_TAG];
  memcpy(text, tag, strlen(tag) + 1);
  text[strlen(TAG_LABEL)] = 0;
  return write_small_chunk(stream, "tEXt", text, strlen(tag), error);
}

static bool begin(Writer *writer, Error *error) {
  static const uint8_t signature[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};
  static const uint8_t colour_types[] = {[1] = 0, [3] = 2, [4] = 6};
  const Layout *layout = &writer->layout;
  uint8_t header[13] = {[8] = (uint8_t)layout->depth, [9] = colour_types[layout->channels]};
  put_big_endian(header, (uint32_t)layout->width);
  put_big_endian(header + 4, (uint32_t)layout->height);
  writer->checksum = 1;
  Stream *stream = &writer->stream;
  return stream_write(stream, signature, sizeof signature, error) &&
         write_small_chunk(stream, "IHDR", header, sizeof header, error) &&
         (!layout->tag || write_tag(stream, layout->tag, error)) &&
         write_small_chunk(stream, "IDAT", (const uint8_t *)ZLIB_HEADER, ZLIB_HEADER_BYTES, error);
}

static uint32_t filtered_bytes(const Layout *layout, const Strip *strip) {
  return (uint32_t)((layout_row_bytes(layout) + 1) * (size_t)strip->rows);
}

// The Adler-32 of two concatenated runs of bytes, computed from the checksum of each.
static uint32_t join_adler(uint32_t first, uint32_t second, size_t second_size) {
  const uint64_t carried = (first & 0xFFFF) + ADLER_MODULUS - 1;
  const uint64_t sum = (carried + (second & 0xFFFF)) % ADLER_MODULUS;
  const uint64_t weighted = (first >> 16) + (second >> 16) + second_size * carried;
  return (uint32_t)(weighted % ADLER_MODULUS << 16 | sum);
}

// Appends one piece as an IDAT chunk. `size` is its filtered size. `bytes` are already deflated if
// header.deflated_bytes is not 0, and are deflated here otherwise.
static bool add_piece(Strip *strip, PieceHeader header, const uint8_t *bytes, uint32_t size,
                      Repeat *scratch, Error *error) {
  Buffer *to = &strip->encoded;
  size_t deflated = header.deflated_bytes;
  if (!buffer_reserve(to, to->size + CHUNK_FRAME + (deflated ? deflated : deflate_room(size)),
                      error))
    return false;
  uint8_t *chunk = to->data + to->size;
  if (deflated)
    memcpy(chunk + 8, bytes, deflated);
  else
    deflated = deflate_piece(bytes, size, scratch, chunk + 8);
  to->size += frame_chunk(chunk, "IDAT", deflated);
  strip->checksum = join_adler(strip->checksum, header.checksum, size);
  return true;
}

static void filter_strip(const Layout *layout, const Strip *strip, uint8_t *to) {
  const size_t row_bytes = layout_row_bytes(layout);
  vector_clear_upper_lanes();
  for (int64_t y = 0; y < strip->rows; y++, to += row_bytes + 1) {
    const uint8_t *row = strip_row(strip, y);
    filter_png_row(to, row, y ? row - strip->stride : NULL, row_bytes,
                   row_bytes / (size_t)layout->width, layout->depth);
  }
}

static bool encode(const Layout *layout, Strip *strip, Buffer *scratch, Error *error) {
  const uint32_t size = filtered_bytes(layout, strip), room = piece_bytes(size);
  if (!buffer_reserve(scratch, deflate_scratch_bytes(room) + (strip->coded ? 0 : size), error))
    return false;
  uint8_t *filtered = scratch->data + deflate_scratch_bytes(room);
  if (!strip->coded)
    filter_strip(layout, strip, filtered);
  strip->encoded.size = 0;
  strip->checksum = 1;
  const uint8_t *next = strip->coded ? strip->coded : filtered;
  for (uint32_t done = 0; done < size; done += room, next += room) {
    const uint32_t piece = (uint32_t)smaller(room, size - done);
    PieceHeader header = {0};
    if (strip->coded) {
      memcpy(&header, next, sizeof header);
      next += PIECE_HEADER_BYTES;
    } else {
      header.checksum = isal_adler32(1, next, piece);
      vector_clear_upper_lanes();
    }
    if (!add_piece(strip, header, next, piece, (Repeat *)scratch->data, error))
      return false;
  }
  return true;
}

static size_t device_row_bytes(const Layout *layout) {
  return coded_row_bytes((uint32_t)layout_row_bytes(layout));
}

static bool append(Writer *writer, const Strip *strip, Error *error) {
  writer->checksum =
      join_adler(writer->checksum, strip->checksum, filtered_bytes(&writer->layout, strip));
  return writer_write_strip(writer, strip, error);
}

static bool end(Writer *writer, Error *error) {
  uint8_t tail[ZLIB_TAIL_BYTES];
  zlib_tail(tail, writer->checksum);
  if (!write_small_chunk(&writer->stream, "IDAT", tail, sizeof tail, error))
    return false;
  return write_small_chunk(&writer->stream, "IEND", tail, 0, error);
}

const Format format_png = {
    .extension = "png",
    .summary = "No colour chunks and no time stamp",
    .depths = {8, 16},
    .light = USAGE_COLOUR,
    .has_tag = true,
    .follows_input_depth = true,
    .begin = begin,
    .encode = encode,
    .append = append,
    .end = end,
    .coded_row_bytes = device_row_bytes,
};
