// NumPy's array format, version 1.0.
#include <inttypes.h>
#include <string.h>

#include "io/format.h"

bool npy_add_header(Buffer *bytes, int depth, const int64_t *sides, int count, Error *error) {
  // Spaces and a newline pad the header, so that the data start at a multiple of 64 bytes.
  uint8_t header[192] = {0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0};
  enum { LENGTH_FIELD = 8, TEXT_START = 10 };
  Line text = {0};
  line_add(&text, "{'descr': '%s', 'fortran_order': False, 'shape': (",
           depth == 8    ? "|u1"
           : depth == 16 ? "<u2"
                         : "<f4");
  for (int i = 0; i < count; i++)
    line_add(&text, "%s%" PRId64, i ? ", " : "", sides[i]);
  line_add(&text, "), }");
  const int used = (int)strlen(text.text) + 1;
  const int length = (int)round_up(TEXT_START + used, 64) - TEXT_START;
  line_add(&text, "%*s\n", length - used, "");
  header[LENGTH_FIELD] = (uint8_t)length;
  memcpy(header + TEXT_START, text.text, (size_t)length);
  return buffer_append(bytes, header, TEXT_START + (size_t)length, error);
}

static bool begin(Writer *writer, Error *error) {
  const Layout *layout = &writer->layout;
  const int64_t sides[] = {layout->slices, layout->height / layout->slices, layout->width,
                           layout->channels};
  const int first = layout->slices == 1, end = layout->channels == 1 ? 3 : 4;
  return npy_add_header(&writer->held, layout->depth, sides + first, end - first, error) &&
         stream_write(&writer->stream, writer->held.data, writer->held.size, error);
}

const Format format_npy = {
    .extension = "npy",
    .summary = "NumPy array of shape ([slices,] height, width[, channels])",
    .depths = {32, 16, 8},
    .volumes = true,
    .begin = begin,
};
