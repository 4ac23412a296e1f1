// Writes TIFF. Our own codec deflates the strips in parallel, and libtiff assembles the file. The
// header points to a directory at the end, so the file is held in memory until it is complete.
#include <isa-l/igzip_lib.h>

#include "codec/deflate.h"
#include "io/format.h"
#include "io/tiff_library.h"
#include "os/processor.h"

enum { PIECE_BYTES = 1 << 18 };

// A file with more bytes of samples than this is written as a BigTIFF, which has 64-bit offsets.
#define MOST_CLASSIC_BYTES 2e9

// Precedes each strip in `writer->held`.
typedef struct {
  int64_t rows, bytes;
} StripHeader;

// TIFF's horizontal predictor: replaces each integer sample with its difference from the pixel to
// the left. Floats are copied unchanged.
static void predict_row(const Layout *layout, const uint8_t *from, uint8_t *to) {
  const int64_t step = layout->channels, count = layout->width * step;
  memcpy(to, from, layout_row_bytes(layout));
  for (int64_t i = step; layout->depth == 8 && i < count; i++)
    to[i] = (uint8_t)(from[i] - from[i - step]);
  const uint16_t *wide = (const uint16_t *)from;
  for (int64_t i = step; layout->depth == 16 && i < count; i++)
    ((uint16_t *)to)[i] = (uint16_t)(wide[i] - wide[i - step]);
}

// Each strip is a zlib stream of its own.
static bool encode(const Layout *layout, Strip *strip, Buffer *scratch, Error *error) {
  const size_t row_bytes = layout_row_bytes(layout), size = row_bytes * (size_t)strip->rows;
  if (!buffer_reserve(scratch, deflate_scratch_bytes(PIECE_BYTES) + size, error))
    return false;
  uint8_t *predicted = scratch->data + deflate_scratch_bytes(PIECE_BYTES);
  for (int64_t y = 0; y < strip->rows; y++)
    predict_row(layout, strip_row(strip, y), predicted + (size_t)y * row_bytes);

  Buffer *encoded = &strip->encoded;
  encoded->size = 0;
  if (!buffer_append(encoded, ZLIB_HEADER, ZLIB_HEADER_BYTES, error))
    return false;
  for (size_t done = 0; done < size; done += PIECE_BYTES) {
    const uint32_t piece = (uint32_t)smaller(PIECE_BYTES, (int64_t)(size - done));
    if (!buffer_reserve(encoded, encoded->size + deflate_room(piece), error))
      return false;
    encoded->size += deflate_piece(predicted + done, piece, (Repeat *)scratch->data,
                                   encoded->data + encoded->size);
  }
  const uint32_t sum = isal_adler32(1, predicted, size);
  vector_clear_upper_lanes();
  uint8_t tail[ZLIB_TAIL_BYTES];
  zlib_tail(tail, sum);
  return buffer_append(encoded, tail, sizeof tail, error);
}

// Loads libtiff now, so that a missing library is reported before the image is computed.
static bool begin(Writer *writer, Error *error) {
  (void)writer;
  return tiff_load(error);
}

static bool append(Writer *writer, const Strip *strip, Error *error) {
  const StripHeader header = {strip->rows, (int64_t)strip->encoded.size};
  return buffer_append(&writer->held, &header, sizeof header, error) &&
         buffer_append(&writer->held, strip->encoded.data, strip->encoded.size, error);
}

static bool describe(TIFF *tiff, const Layout *layout, int64_t strip_rows) {
  const bool floats = layout->depth == 32;
  const uint32_t fields[][2] = {
      {TIFFTAG_IMAGEWIDTH, (uint32_t)layout->width},
      {TIFFTAG_IMAGELENGTH, (uint32_t)layout->height},
      {TIFFTAG_BITSPERSAMPLE, (uint32_t)layout->depth},
      {TIFFTAG_SAMPLESPERPIXEL, (uint32_t)layout->channels},
      {TIFFTAG_SAMPLEFORMAT, floats ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT},
      {TIFFTAG_PHOTOMETRIC, layout->channels == 1 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB},
      {TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG},
      {TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE},
      {TIFFTAG_PREDICTOR, floats ? PREDICTOR_NONE : PREDICTOR_HORIZONTAL},
      {TIFFTAG_ROWSPERSTRIP, (uint32_t)strip_rows}};
  for (int i = 0; i < COUNT(fields); i++)
    if (!libtiff.SetField(tiff, fields[i][0], fields[i][1]))
      return false;
  if (layout->tag && !libtiff.SetField(tiff, TIFFTAG_IMAGEDESCRIPTION, layout->tag))
    return false;
  const uint16_t alpha = layout->premultiplied ? EXTRASAMPLE_ASSOCALPHA : EXTRASAMPLE_UNASSALPHA;
  return layout->channels < 4 || libtiff.SetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &alpha);
}

// All strips but the last have the same height.
static bool assemble(TIFF *tiff, const Writer *writer) {
  uint32_t number = 0;
  for (uint8_t *next = writer->held.data; next < writer->held.data + writer->held.size; number++) {
    StripHeader header;
    memcpy(&header, next, sizeof header);
    next += sizeof header;
    if (number == 0 && !describe(tiff, &writer->layout, header.rows))
      return false;
    if (libtiff.WriteRawStrip(tiff, number, next, header.bytes) != header.bytes)
      return false;
    next += header.bytes;
  }
  return libtiff.WriteDirectory(tiff);
}

static bool end(Writer *writer, Error *error) {
  const double bytes = (double)layout_row_bytes(&writer->layout) * (double)writer->layout.height;
  TiffFile file = {0};
  bool good = tiff_open(&file, bytes > MOST_CLASSIC_BYTES ? "w8" : "w", error);
  if (good && !assemble(file.tiff, writer))
    good = fail(error, "cannot write %s: %s", writer->stream.path, file.first_error.message);
  tiff_close(&file);
  good = good && stream_write(&writer->stream, file.written.data, file.written.size, error);
  buffer_free(&file.written);
  return good;
}

const Format format_tif = {
    .extension = "tif",
    .summary = "TIFF, deflated; 32 is floats",
    .depths = {8, 16, 32},
    .max_pixels = INT64_C(1) << 30,
    .light = USAGE_COLOUR,
    .has_tag = true,
    .follows_input_depth = true,
    .begin = begin,
    .encode = encode,
    .append = append,
    .end = end,
};
