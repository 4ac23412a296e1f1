// Samples with no header: little-endian, channels interleaved.
#include "io/format.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "samples are written as they lie");

bool append_samples(Writer *writer, const Strip *strip, Error *error) {
  const size_t row_bytes = layout_row_bytes(&writer->layout);
  if (strip->stride == (ptrdiff_t)row_bytes)
    return file_write(&writer->file, strip->pixels, row_bytes * (size_t)strip->rows, error);
  writer->held.size = 0;
  for (int64_t row = 0; row < strip->rows; row++)
    if (!buffer_append(&writer->held, strip->pixels + row * strip->stride, row_bytes, error))
      return false;
  return file_write(&writer->file, writer->held.data, writer->held.size, error);
}

const Format format_raw = {
    .extension = "raw",
    .summary = "No header, little-endian, channels interleaved, top row first",
    .depths = {32, 16, 8},
    .volumes = true,
    .append = append_samples,
};

const Format format_r8 = {
    .extension = "r8",
    .summary = "Raw unsigned bytes",
    .depths = {8},
    .volumes = true,
    .append = append_samples,
};

const Format format_r16 = {
    .extension = "r16",
    .summary = "Raw unsigned 16-bit integers",
    .depths = {16},
    .volumes = true,
    .append = append_samples,
};

const Format format_r32 = {
    .extension = "r32",
    .summary = "Raw floats",
    .depths = {32},
    .volumes = true,
    .append = append_samples,
};
