// Decodes the input images of a command's jobs on the pool's threads, before those jobs are
// planned. This only saves time: a job reads any image itself that it does not find in the
// context's cache, and so reports its own errors.
#pragma once

#include "api/context.h"
#include "device/cpu/pool.h"

enum { MAX_DECODING = 32 }; // Each holds an open file.

// Set `context`, and zero the rest.
typedef struct {
  Context *context;
  int64_t job_bytes; // The memory that the latest job was scheduled to take.
  Arena paths;
  Buffer inputs;
  size_t started, delivered;                // Counts of inputs.
  struct Decoding *decodings[MAX_DECODING]; // By input, as a ring. NULL if it was skipped.
  int64_t reserved_bytes, largest_bytes;
} ReadAhead;

// Notes that a job with those settings will read an image. Add them in the order of the jobs.
bool read_ahead_add(ReadAhead *ahead, int32_t job, const Machine *machine, const char *path,
                    ReadHint hint, Error *error);

// Waits for the images of this job, and puts them into the cache. Starts decoding later images.
void read_ahead_deliver(ReadAhead *ahead, int32_t job);

void read_ahead_free(ReadAhead *ahead);
