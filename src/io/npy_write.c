// NumPy's array format, version 1.0.
#include <inttypes.h>
#include <string.h>

#include "base/rect.h"
#include "io/format.h"

static bool begin(Writer *writer, Error *error) {
  const Layout *layout = &writer->layout;
  Line header = {0};
  line_add(&header, "{'descr': '%s', 'fortran_order': False, 'shape': (",
           layout->depth == 8    ? "|u1"
           : layout->depth == 16 ? "<u2"
                                 : "<f4");
  if (layout->slices > 1)
    line_add(&header, "%" PRId64 ", ", layout->slices);
  line_add(&header, "%" PRId64 ", %" PRId64, layout->height / layout->slices, layout->width);
  if (layout->channels > 1)
    line_add(&header, ", %d", layout->channels);
  line_add(&header, "), }");

  // Spaces and a newline bring the data to a multiple of 64 bytes.
  uint8_t start[] = {0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0, 0, 0};
  const int used = (int)strlen(header.text) + 1;
  const int length = (int)round_up(COUNT(start) + used, 64) - COUNT(start);
  line_add(&header, "%*s\n", length - used, "");
  start[8] = (uint8_t)length;
  if (!sink_write(&writer->sink, start, sizeof start, error))
    return false;
  return sink_write(&writer->sink, header.text, (size_t)length, error);
}

const Format format_npy = {
    .extension = "npy",
    .summary = "NumPy array of shape ([slices,] height, width[, channels])",
    .depths = {32, 16, 8},
    .volumes = true,
    .begin = begin,
    .append = writer_append_samples,
};
