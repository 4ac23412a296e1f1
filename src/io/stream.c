#include "io/stream.h"

#include <isa-l/crc64.h>
#include <string.h>

bool stream_open(Stream *stream, StreamKind kind, const char *path, Error *error) {
  *stream = (Stream){.kind = kind, .path = path};
  return kind != STREAM_FILE || file_open(&stream->file, path, error);
}

bool stream_write(Stream *stream, const void *data, size_t size, Error *error) {
  stream->size += size;
  if (stream->kind == STREAM_HASH)
    stream->hash = crc64_ecma_refl(stream->hash, data, size);
  if (stream->seeks_in_memory) {
    memcpy(stream->held.data + stream->held.size, data, size);
    stream->held.size += size;
    return true;
  }
  if (stream->kind == STREAM_MEMORY)
    return buffer_append(&stream->held, data, size, error);
  return stream->kind == STREAM_FILE ? file_write(&stream->file, data, size, error) : true;
}

bool stream_is_pipe(const Stream *stream) {
  return stream->kind == STREAM_FILE && stream->path && !stream->file.target &&
         !path_is_null(stream->path);
}

bool stream_allow_seeking(Stream *stream, uint64_t size, Error *error) {
  stream->seeks_in_memory = stream_is_pipe(stream) || stream->kind == STREAM_MEMORY;
  return stream->seeks_in_memory ? buffer_reserve(&stream->held, (size_t)size, error) : true;
}

bool stream_seek(Stream *stream, uint64_t offset, Error *error) {
  if (stream->seeks_in_memory)
    stream->held.size = (size_t)offset;
  else if (stream->file.target)
    return file_seek(&stream->file, offset, error);
  return true;
}

bool stream_flush(Stream *stream, Error *error) {
  if (!stream->seeks_in_memory)
    return true;
  stream->held.size = (size_t)stream->size;
  if (stream->kind == STREAM_MEMORY)
    return true;
  const bool written = file_write(&stream->file, stream->held.data, stream->held.size, error);
  buffer_free(&stream->held);
  return written;
}

void stream_close(Stream *stream) {
  file_close(&stream->file);
  buffer_free(&stream->held);
}
