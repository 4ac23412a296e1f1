#include "io/sink.h"

#include <isa-l/crc64.h>

bool sink_open(Sink *sink, SinkKind kind, const char *path, Guard *guard, Error *error) {
  *sink = (Sink){.kind = kind, .path = path};
  if (kind != SINK_FILE)
    return true;
  return file_open(&sink->file, path, guard, error);
}

bool sink_write(Sink *sink, const void *data, size_t size, Error *error) {
  sink->size += size;
  if (sink->kind == SINK_HASH)
    sink->hash = crc64_ecma_refl(sink->hash, data, size);
  if (sink->kind != SINK_FILE)
    return true;
  return file_write(&sink->file, data, size, error);
}

void sink_close(Sink *sink) {
  file_close(&sink->file);
}
