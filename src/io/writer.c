#include "io/format.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "samples are written without swapping bytes");

bool writer_hold_samples(Writer *writer, const Strip *strip, Error *error) {
  for (int64_t row = 0; row < strip->rows; row++)
    if (!buffer_append(&writer->held, strip_row(strip, row), strip->row_bytes, error))
      return false;
  return true;
}

bool writer_write_strip(Writer *writer, const Strip *strip, Error *error) {
  if (writer->format->encode)
    return stream_write(&writer->stream, strip->encoded.data, strip->encoded.size, error);
  if (strip->stride == (ptrdiff_t)strip->row_bytes)
    return stream_write(&writer->stream, strip->pixels, strip->row_bytes * (size_t)strip->rows,
                        error);
  writer->held.size = 0;
  if (!writer_hold_samples(writer, strip, error))
    return false;
  return stream_write(&writer->stream, writer->held.data, writer->held.size, error);
}

bool writer_open(Writer *writer, StreamKind kind, const char *path, Error *error) {
  if (!stream_open(&writer->stream, kind, path, error))
    return false;
  return writer->format->begin ? writer->format->begin(writer, error) : true;
}

bool writer_append(Writer *writer, const Strip *strip, Error *error) {
  return (writer->format->append ? writer->format->append : writer_write_strip)(writer, strip,
                                                                                error);
}

bool writer_end(Writer *writer, Error *error) {
  const bool ended = writer->format->end ? writer->format->end(writer, error) : true;
  buffer_free(&writer->held);
  return ended && stream_flush(&writer->stream, error);
}

void writer_close(Writer *writer) {
  stream_close(&writer->stream);
  buffer_free(&writer->held);
}
