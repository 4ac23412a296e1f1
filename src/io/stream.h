// Where the bytes of an output go.
#pragma once

#include "base/buffer.h"
#include "os/file.h"

typedef enum {
  STREAM_FILE,
  STREAM_MEMORY, // The bytes end in `held`, which the owner may take.
  STREAM_HASH,   // The bytes are summed, so that two runs can be compared.
  STREAM_NOTHING,
} StreamKind;

// A zeroed stream is closed. It must not move while it is open. One thread at a time may use it.
typedef struct {
  StreamKind kind;
  const char *path;     // As the user gave it; borrowed.
  uint64_t size;        // Of all that it was given.
  uint64_t hash;        // Likewise, for STREAM_HASH.
  File file;            // For STREAM_FILE. The owner commits it.
  Buffer held;          // For STREAM_MEMORY, and for a pipe that seeks.
  bool seeks_in_memory; // The size of `held` is then the place to write.
} Stream;

// `path` is as for file_open.
bool stream_open(Stream *stream, StreamKind kind, const char *path, Error *error);
bool stream_write(Stream *stream, const void *data, size_t size, Error *error);

// For a file of that size whose bytes come out of order, each of them once. A pipe's are held until
// stream_flush.
bool stream_allow_seeking(Stream *stream, uint64_t size, Error *error);
bool stream_seek(Stream *stream, uint64_t offset, Error *error);
bool stream_flush(Stream *stream, Error *error);

// Drops whatever was not committed. Safe in any state.
void stream_close(Stream *stream);
