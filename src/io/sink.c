#include "io/sink.h"

#include <isa-l/crc64.h>
#include <string.h>

bool sink_open(Sink *sink, SinkKind kind, const char *path, Error *error) {
  *sink = (Sink){.kind = kind, .path = path};
  if (kind != SINK_FILE)
    return true;
  return file_open(&sink->file, path, error);
}

bool sink_write(Sink *sink, const void *data, size_t size, Error *error) {
  sink->size += size;
  if (sink->kind == SINK_HASH)
    sink->hash = crc64_ecma_refl(sink->hash, data, size);
  if (sink->seeks_in_memory) {
    memcpy(sink->held.data + sink->held.size, data, size);
    sink->held.size += size;
    return true;
  }
  if (sink->kind == SINK_MEMORY)
    return buffer_append(&sink->held, data, size, error);
  return sink->kind == SINK_FILE ? file_write(&sink->file, data, size, error) : true;
}

bool sink_allow_seeking(Sink *sink, uint64_t size, Error *error) {
  const bool is_pipe = sink->kind == SINK_FILE && !sink->file.target && !path_is_null(sink->path);
  sink->seeks_in_memory = is_pipe || sink->kind == SINK_MEMORY;
  return sink->seeks_in_memory ? buffer_reserve(&sink->held, (size_t)size, error) : true;
}

bool sink_seek(Sink *sink, uint64_t offset, Error *error) {
  if (sink->seeks_in_memory)
    sink->held.size = (size_t)offset;
  else if (sink->file.target)
    return file_seek(&sink->file, offset, error);
  return true;
}

bool sink_flush(Sink *sink, Error *error) {
  if (!sink->seeks_in_memory)
    return true;
  sink->held.size = (size_t)sink->size;
  if (sink->kind == SINK_MEMORY)
    return true;
  const bool written = file_write(&sink->file, sink->held.data, sink->held.size, error);
  buffer_free(&sink->held);
  return written;
}

void sink_close(Sink *sink) {
  file_close(&sink->file);
  buffer_free(&sink->held);
}
