// Where the bytes of an output go.
#pragma once

#include "base/buffer.h"
#include "os/file.h"

typedef enum {
  SINK_FILE,
  SINK_MEMORY, // The bytes end in `held`, which the owner may take.
  SINK_HASH,   // The bytes are summed, so that two runs can be compared.
  SINK_NOTHING,
} SinkKind;

// A zeroed sink is closed. It must not move while it is open. One thread at a time may use it.
typedef struct {
  SinkKind kind;
  const char *path;     // As the user gave it; borrowed.
  uint64_t size;        // Of all that it was given.
  uint64_t hash;        // Likewise, for SINK_HASH.
  File file;            // For SINK_FILE. The owner commits it.
  Buffer held;          // For SINK_MEMORY, and for a pipe that seeks.
  bool seeks_in_memory; // The size of `held` is then the place to write.
} Sink;

// `path` is as for file_open.
bool sink_open(Sink *sink, SinkKind kind, const char *path, Error *error);
bool sink_write(Sink *sink, const void *data, size_t size, Error *error);

// For a file of that size whose bytes come out of order, each of them once. A pipe's are held until
// sink_flush.
bool sink_allow_seeking(Sink *sink, uint64_t size, Error *error);
bool sink_seek(Sink *sink, uint64_t offset, Error *error);
bool sink_flush(Sink *sink, Error *error);

// Drops whatever was not committed. Safe in any state.
void sink_close(Sink *sink);
