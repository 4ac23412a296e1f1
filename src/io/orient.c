// Rotates and mirrors an image by its EXIF or TIFF orientation.
#include "io/decoder.h"

#include <string.h>

#include "io/bytes.h"

int exif_orientation(Content exif) {
  enum { HEADER_BYTES = 8, ENTRY_BYTES = 12, ORIENTATION_TAG = 0x112, LONG_TYPE = 4 };
  if (exif.size < HEADER_BYTES)
    return ORIENTATION_UPRIGHT;
  const bool big_endian = exif.data[0] == 'M';
  size_t at = read_unsigned(exif.data + 4, 4, big_endian);
  if (at > exif.size - 2)
    return ORIENTATION_UPRIGHT;
  uint64_t entries = read_unsigned(exif.data + at, 2, big_endian);
  for (at += 2; entries > 0 && at + ENTRY_BYTES <= exif.size; entries--, at += ENTRY_BYTES) {
    const uint8_t *entry = exif.data + at;
    const int size = read_unsigned(entry + 2, 2, big_endian) == LONG_TYPE ? 4 : 2;
    if (read_unsigned(entry, 2, big_endian) == ORIENTATION_TAG)
      return (int)(read_unsigned(entry + 8, size, big_endian) & 0xFFFF);
  }
  return ORIENTATION_UPRIGHT;
}

bool raster_turn_upright(Raster *raster, int orientation, Error *error) {
  if (orientation < 2 || orientation > 8)
    return true;
  // Whether rows become columns, and whether the stored columns and rows are read backwards.
  const bool swaps = orientation >= 5;
  const bool from_right = strchr("2378", '0' + orientation);
  const bool from_bottom = strchr("3467", '0' + orientation);
  Raster upright = *raster;
  upright.width = swaps ? raster->height : raster->width;
  upright.height = swaps ? raster->width : raster->height;
  if (!raster_allocate(&upright, error))
    return false;
  const size_t size = raster_pixel_bytes(raster);
  uint8_t *to = upright.samples;
  for (int64_t y = 0; y < upright.height * upright.slices; y++)
    for (int64_t x = 0; x < upright.width; x++, to += size) {
      const int64_t top = y / upright.height * raster->height, down = y % upright.height;
      const int64_t column = swaps ? down : x, row = swaps ? x : down;
      memcpy(to,
             raster_pixel(raster, from_right ? raster->width - 1 - column : column,
                          top + (from_bottom ? raster->height - 1 - row : row)),
             size);
    }
  raster_replace(raster, &upright);
  return true;
}
