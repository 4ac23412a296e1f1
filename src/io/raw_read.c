// Reads files that hold one channel of samples and no header.
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "io/bytes.h"
#include "io/decoder.h"

// Raw samples are little-endian.
bool decode_raw(Content content, ReadHint hint, Raster *raster, Error *error) {
  const double slice_samples = (double)content.size * 8 / hint.depth / (double)hint.slices;
  const int64_t side = llround(sqrt(slice_samples));
  raster_describe(raster, (Raster){.width = hint.width ? hint.width : side,
                                   .height = hint.width ? hint.height : side,
                                   .slices = hint.slices,
                                   .channels = 1,
                                   .depth = hint.depth,
                                   .is_headerless = true});
  const double pixels = (double)raster->width * (double)raster->height;
  if (pixels != slice_samples && hint.width)
    return fail(error,
                "it has %zu bytes, and the job's %" PRId64 "x%" PRId64 " at depth %d needs %.0f",
                content.size, hint.width, hint.height, hint.depth,
                pixels * (double)hint.slices * hint.depth / 8);
  if (pixels != slice_samples)
    return fail(error, "its %zu bytes make no square at depth %d; it is truncated, or needs --size",
                content.size, hint.depth);
  if (!raster_allocate(raster, error))
    return false;
  memcpy(raster->samples, content.data, content.size);
  return true;
}

// An SRTM elevation tile: a square of heights in metres, as big-endian signed 16-bit integers.
bool decode_hgt(Content content, ReadHint hint, Raster *raster, Error *error) {
  enum { VOID = -32768 };
  const NumberType type = {NUMBER_SIGNED, 2, .big_endian = true};
  const int64_t side = llround(sqrt((double)content.size / type.size));
  if ((size_t)(side * side * type.size) != content.size)
    return fail(error, "its %zu bytes make no square of heights; it is truncated, or compressed",
                content.size);
  raster_describe(raster, (Raster){side, side, 1, .channels = 1, .depth = 32, .bits = 16});
  raster->is_measured = !hint.as_stored;
  if (!raster_allocate(raster, error))
    return false;
  for (int64_t i = 0; i < side * side; i++)
    convert_number(content.data + i * type.size, type, raster->samples, i);
  if (!hint.as_stored)
    raster_mark_holes(raster, VOID);
  return true;
}
