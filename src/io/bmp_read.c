// Reads BMP. Paletted files are decoded here, because stb_image misreads OS/2 palettes and lacks
// run-length encoding. True-colour files go to stb_image.
#include <stdlib.h>

#include "io/bytes.h"
#include "io/decoder.h"

enum { FILE_HEADER = 14, OS2_HEADER = 12, INFO_HEADER = 40, PIXELS_FIELD = 10 };
enum { UNCOMPRESSED, RLE8, RLE4, BITFIELDS };

typedef struct {
  size_t header_end, first_pixel;
  int64_t width, height; // A negative height means that the top row comes first.
  int bits, compression;
  const uint8_t *palette;
  int entry_bytes, colours;
} Bitmap;

static bool read_header(Content file, Bitmap *bitmap, Error *error) {
  if (file.size < FILE_HEADER + OS2_HEADER)
    return fail_truncated(error);
  const uint8_t *info = file.data + FILE_HEADER;
  const size_t size = read_unsigned(info, 4, false);
  const bool is_os2 = size == OS2_HEADER;
  *bitmap = (Bitmap){.header_end = FILE_HEADER + size,
                     .first_pixel = read_unsigned(file.data + PIXELS_FIELD, 4, false),
                     .entry_bytes = is_os2 ? 3 : 4};
  if ((!is_os2 && size < 16) || bitmap->first_pixel < bitmap->header_end)
    return fail(error, "the BMP's header is corrupt");
  if (bitmap->first_pixel > file.size)
    return fail_truncated(error);
  const int side_bytes = is_os2 ? 2 : 4;
  bitmap->width = (int32_t)read_unsigned(info + 4, side_bytes, false);
  bitmap->height = (int32_t)read_unsigned(info + 4 + side_bytes, side_bytes, false);
  bitmap->bits = (int)read_unsigned(info + (is_os2 ? 10 : 14), 2, false);
  bitmap->compression =
      size >= 20 ? (int)(read_unsigned(info + 16, 4, false) & 0xFFFF) : UNCOMPRESSED;
  bitmap->palette = info + size;
  bitmap->colours =
      (int)smaller((int64_t)(bitmap->first_pixel - bitmap->header_end) / bitmap->entry_bytes, 256);
  return true;
}

// ---- Indices ----

// Stores a pixel's palette colour; `row` is in the file's order. Pixels outside the image are
// ignored, since runs may cover a row's padding. If `samples` is NULL, this only validates.
static bool put_index(const Bitmap *bitmap, Raster *raster, int64_t x, int64_t row, int index,
                      Error *error) {
  if (x >= raster->width || row >= raster->height)
    return true;
  if (index >= bitmap->colours)
    return fail(error, "a pixel has colour %d of a palette of %d", index, bitmap->colours);
  if (!raster->samples)
    return true;
  uint8_t *to = raster_pixel(raster, x, bitmap->height < 0 ? row : raster->height - 1 - row);
  for (int i = 0; i < 3; i++)
    to[i] = bitmap->palette[index * bitmap->entry_bytes + 2 - i];
  return true;
}

static size_t row_bytes(const Bitmap *bitmap) {
  return (size_t)divide_up(bitmap->width * bitmap->bits, 32) * 4;
}

static bool read_rows(const Bitmap *bitmap, const uint8_t *from, Raster *raster, Error *error) {
  for (int64_t row = 0; row < raster->height; row++, from += row_bytes(bitmap))
    for (int64_t x = 0; x < raster->width; x++)
      if (!put_index(bitmap, raster, x, row, read_bits(from, x, bitmap->bits), error))
        return false;
  return true;
}

// The data are pairs of bytes: a count and a value to repeat, or 0 and an escape code.
static bool read_runs(const Bitmap *bitmap, Content left, Raster *raster, Error *error) {
  enum { END_OF_ROW, END_OF_PICTURE, MOVE };
  bool good = true;
  for (int64_t x = 0, row = 0; good && row < raster->height;) {
    if (left.size < 2)
      return fail_truncated(error);
    const int count = left.data[0], escape = left.data[1];
    const size_t size = count > 0 || escape < MOVE ? 2
                        : escape == MOVE           ? 4
                                         : 2 + 2 * (size_t)divide_up(escape * bitmap->bits, 16);
    if (left.size < size)
      return fail_truncated(error);
    if (count > 0) {
      for (int i = 0; good && i < count; i++)
        good = put_index(bitmap, raster, x++, row,
                         read_bits(left.data + 1, i % (8 / bitmap->bits), bitmap->bits), error);
    } else if (escape == END_OF_ROW) {
      x = 0;
      row++;
    } else if (escape == END_OF_PICTURE) {
      break;
    } else if (escape == MOVE) {
      x += left.data[2];
      row += left.data[3];
    } else {
      for (int i = 0; good && i < escape; i++)
        good =
            put_index(bitmap, raster, x++, row, read_bits(left.data + 2, i, bitmap->bits), error);
    }
    skip_content(&left, size);
  }
  return good;
}

// Run-length data may skip pixels, which then have the palette's first colour.
static bool fill_with_first_colour(const Bitmap *bitmap, Raster *raster, Error *error) {
  for (int64_t row = 0; row < raster->height; row++)
    for (int64_t x = 0; x < raster->width; x++)
      if (!put_index(bitmap, raster, x, row, 0, error))
        return false;
  return true;
}

static bool read_indexed(const Bitmap *bitmap, Content file, Raster *raster, Error *error) {
  const int bits = bitmap->bits;
  const bool has_runs = bitmap->compression == (bits == 8 ? RLE8 : bits == 4 ? RLE4 : -1);
  if (bits < 1 || 8 % bits != 0 || (bitmap->compression != UNCOMPRESSED && !has_runs))
    return fail(error, "it is a BMP of %d bits with compression %d, which gpunoise does not read",
                bits, bitmap->compression);
  raster_describe(raster, (Raster){bitmap->width, llabs(bitmap->height), 1, .channels = 3,
                                   .depth = 8, .format_usage = USAGE_COLOUR});
  if (!raster_check(raster, error))
    return false;
  const Content pixels = {file.data + bitmap->first_pixel, file.size - bitmap->first_pixel};
  if (!has_runs && pixels.size < row_bytes(bitmap) * (size_t)raster->height)
    return fail_truncated(error);
  if (has_runs && !read_runs(bitmap, pixels, raster, error))
    return false;
  if (!raster_allocate(raster, error) ||
      (has_runs && !fill_with_first_colour(bitmap, raster, error)))
    return false;
  return has_runs ? read_runs(bitmap, pixels, raster, error)
                  : read_rows(bitmap, pixels.data, raster, error);
}

// ---- True colour ----

// stb_image expects the pixels right after the header, so an unused palette there is cut out.
static bool read_true_colour(const Bitmap *bitmap, Content file, ReadHint hint, Raster *raster,
                             Error *error) {
  enum { MASK_BYTES = 12 };
  const bool has_masks =
      bitmap->compression == BITFIELDS && bitmap->header_end == FILE_HEADER + INFO_HEADER;
  const size_t kept = bitmap->header_end + (has_masks ? MASK_BYTES : 0);
  if (bitmap->first_pixel <= kept)
    return decode_stb(file, hint, raster, error);
  const size_t size = kept + file.size - bitmap->first_pixel;
  uint8_t *joined = malloc(size);
  if (!joined)
    return fail_memory(error);
  memcpy(joined, file.data, kept);
  memcpy(joined + PIXELS_FIELD, &(uint32_t){(uint32_t)kept}, 4);
  memcpy(joined + kept, file.data + bitmap->first_pixel, size - kept);
  const bool decoded = decode_stb((Content){joined, size}, hint, raster, error);
  free(joined);
  return decoded;
}

// Only a BITMAPV5HEADER can refer to an embedded ICC profile.
static bool read_profile(const Bitmap *bitmap, Content file, ColourSpace *space, Error *error) {
  enum { SPACE_FIELD = 56, PROFILE_FIELD = 112, V5_HEADER = 124 };
  const uint8_t *info = file.data + FILE_HEADER;
  if (bitmap->header_end < FILE_HEADER + V5_HEADER || memcmp(info + SPACE_FIELD, "DEBM", 4) != 0)
    return true;
  const uint64_t start = FILE_HEADER + read_unsigned(info + PROFILE_FIELD, 4, false);
  const uint64_t size = read_unsigned(info + PROFILE_FIELD + 4, 4, false);
  if (start + size <= file.size)
    return buffer_append(&space->icc, file.data + start, size, error);
  space->damage = "it lies past the end of the file";
  return true;
}

bool decode_bmp(Content content, ReadHint hint, Raster *raster, Error *error) {
  Bitmap bitmap = {0};
  if (!read_header(content, &bitmap, error))
    return false;
  const bool decoded = bitmap.bits <= 8 ? read_indexed(&bitmap, content, raster, error)
                                        : read_true_colour(&bitmap, content, hint, raster, error);
  return decoded && read_profile(&bitmap, content, &raster->space, error);
}
