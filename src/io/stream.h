// The destination of an output's bytes.
#pragma once

#include "base/buffer.h"
#include "os/file.h"

typedef enum {
  STREAM_FILE,
  STREAM_MEMORY, // The bytes collect in `held`, which the owner may take.
  STREAM_HASH,   // The bytes are only hashed, so that two runs can be compared.
  STREAM_NOTHING,
} StreamKind;

// A zeroed stream is closed. It must not move while it is open. One thread at a time may use it.
typedef struct {
  StreamKind kind;
  const char *path;     // As the user gave it; borrowed.
  uint64_t size;        // The total number of bytes written.
  uint64_t hash;        // For STREAM_HASH: the hash of those bytes.
  File file;            // For STREAM_FILE. The owner commits it.
  Buffer held;          // For STREAM_MEMORY, and for a pipe whose writer seeks.
  bool seeks_in_memory; // If set, `held.size` is the write position.
} Stream;

// `path` is as for file_open.
bool stream_open(Stream *stream, StreamKind kind, const char *path, Error *error);
bool stream_write(Stream *stream, const void *data, size_t size, Error *error);

// Whether the stream is open on a pipe or a device, whose bytes cannot be taken back.
bool stream_is_pipe(const Stream *stream);

// Prepares for a file of `size` bytes that are written out of order, each exactly once. A pipe
// cannot seek, so its bytes are held in memory until stream_flush.
bool stream_allow_seeking(Stream *stream, uint64_t size, Error *error);
bool stream_seek(Stream *stream, uint64_t offset, Error *error);
bool stream_flush(Stream *stream, Error *error);

// Discards uncommitted data. Safe in any state.
void stream_close(Stream *stream);
