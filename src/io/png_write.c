// A streaming PNG writer. Each strip is filtered and deflated with no knowledge of the others, and
// ends on a byte boundary, so the pieces join into one zlib stream.
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <string.h>

#include "base/upper_lanes.h"
#include "io/format.h"
#include "io/huffman.h"

enum {
  FILTER_SUB = 1,
  FILTER_PAETH = 4,
  CHUNK_FRAME = 12,      // Length, type and CRC.
  CHUNK_BYTES = 1 << 18, // Some readers refuse large chunks.
  TRIAL_BYTES = 1 << 13,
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

static bool write_small_chunk(File *file, const char type[4], const uint8_t *data, size_t size,
                              Error *error) {
  uint8_t chunk[32];
  memcpy(chunk + 8, data, size);
  return file_write(file, chunk, frame_chunk(chunk, type, size), error);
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
  return file_write(&writer->file, signature, sizeof signature, error) &&
         write_small_chunk(&writer->file, "IHDR", header, sizeof header, error) &&
         write_small_chunk(&writer->file, "IDAT", zlib_header, sizeof zlib_header, error);
}

// Paeth's predictor, rearranged to stay within bytes so that it vectorises well: the corner decides
// by where it lies in the span from the lower neighbour to the higher, cut in thirds.
static inline uint8_t paeth(uint8_t left, uint8_t above, uint8_t corner) {
  const uint8_t low = left < above ? left : above, high = left < above ? above : left;
  const uint8_t floored = corner > low ? corner : low, capped = corner < high ? corner : high;
  const uint8_t from_low = (uint8_t)(floored - low), from_high = (uint8_t)(high - capped);
  const uint8_t unless_low = from_high > (uint8_t)(from_low >> 1) ? corner : low;
  return from_low > (uint8_t)(from_high >> 1) ? unless_low : high;
}

// Writes the filter type and the residuals. A strip's first row has no row above to predict from.
static void filter_row(uint8_t *restrict to, const uint8_t *row, const uint8_t *above, size_t bytes,
                       size_t pixel) {
  *to++ = above ? FILTER_PAETH : FILTER_SUB;
  for (size_t i = 0; i < pixel; i++)
    to[i] = (uint8_t)(row[i] - (above ? above[i] : 0));
  if (above)
    for (size_t i = pixel; i < bytes; i++)
      to[i] = (uint8_t)(row[i] - paeth(row[i - pixel], above[i], above[i - pixel]));
  else
    for (size_t i = pixel; i < bytes; i++)
      to[i] = (uint8_t)(row[i] - row[i - pixel]);
}

// Filters work on each byte of a sample apart, so swapping may come after them.
static void swap_bytes(uint8_t *samples, size_t bytes) {
  for (size_t i = 0; i < bytes; i += 2) {
    uint16_t sample = 0;
    memcpy(&sample, samples + i, 2);
    sample = (uint16_t)(sample << 8 | sample >> 8);
    memcpy(samples + i, &sample, 2);
  }
}

static void filter_strip(const Layout *layout, const Strip *strip, uint8_t *to) {
  const size_t bytes = layout_row_bytes(layout);
  for (int64_t y = 0; y < strip->rows; y++, to += bytes + 1) {
    const uint8_t *row = strip->pixels + y * strip->stride;
    filter_row(to, row, y ? row - strip->stride : NULL, bytes, bytes / (size_t)layout->width);
    if (layout->depth == 16)
      swap_bytes(to + 1, bytes);
  }
}

static size_t filtered_bytes(const Layout *layout, const Strip *strip) {
  return (layout_row_bytes(layout) + 1) * (size_t)strip->rows;
}

typedef struct {
  struct isal_zstream stream;
  uint8_t level_memory[ISAL_DEF_LVL1_DEFAULT];
  uint8_t filtered[];
} Deflater;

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
  const bool good = isal_deflate_set_dict(stream, from, 1) == COMP_OK &&
                    isal_deflate(stream) == COMP_OK && stream->avail_out > 0;
  return good ? sizeof stored + stream->total_out : 0;
}

// Tries both on a piece from the middle, which shows the repeats that a sample of words does not.
static bool suits_huffman(Deflater *deflater, Huffman *huffman, uint8_t *from, size_t size,
                          uint8_t *to) {
  uint8_t *trial = from + size / 2;
  return huffman_fit(huffman, from, size) &&
         huffman_deflate(huffman, trial, TRIAL_BYTES, to) * 100 <
             deflate_repeats(deflater, trial, TRIAL_BYTES, to, size) * 97;
}

static bool append_chunk(Deflater *deflater, uint8_t *from, size_t size, Buffer *to, Error *error) {
  const size_t room = 2 * size + HUFFMAN_SLACK;
  uint8_t *chunk = to->data + to->size;
  Huffman huffman;
  const size_t deflated = suits_huffman(deflater, &huffman, from, size, chunk + 8)
                              ? huffman_deflate(&huffman, from, size, chunk + 8)
                              : deflate_repeats(deflater, from, size, chunk + 8, room);
  to->size += frame_chunk(chunk, "IDAT", deflated);
  return deflated || fail(error, "cannot compress a PNG strip");
}

static bool encode(const Layout *layout, Strip *strip, Buffer *scratch, Error *error) {
  const size_t size = filtered_bytes(layout, strip), room = 2 * size + 1024;
  strip->encoded.size = 0;
  if (!buffer_reserve(scratch, sizeof(Deflater) + size, error) ||
      !buffer_reserve(&strip->encoded, room, error))
    return false;
  Deflater *deflater = (Deflater *)scratch->data;
  clear_upper_lanes();
  filter_strip(layout, strip, deflater->filtered);
  strip->checksum = isal_adler32(1, deflater->filtered, size);

  for (size_t done = 0; done < size;) {
    // A last piece may be twice as long, so that a strip just over the size is not cut.
    const size_t piece = size - done < (size_t)2 * CHUNK_BYTES ? size - done : CHUNK_BYTES;
    if (!append_chunk(deflater, deflater->filtered + done, piece, &strip->encoded, error))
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
  return append_encoded(writer, strip, error);
}

static bool end(Writer *writer, Error *error) {
  uint8_t tail[6] = {0x03, 0x00}; // An empty final block; the checksum follows.
  put_big_endian(tail + 2, writer->checksum);
  return write_small_chunk(&writer->file, "IDAT", tail, sizeof tail, error) &&
         write_small_chunk(&writer->file, "IEND", tail, 0, error);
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
