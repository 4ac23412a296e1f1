// Output files that appear whole or not at all.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"
#include "os/path.h"
#include "os/temporaries.h"

// A zeroed file is closed. It must not move while it is open. One thread at a time may use it.
typedef struct File {
  struct File *next; // Is committed with it; may be NULL.
  const char *path;  // As the user gave it; borrowed.
  bool open;
  Descriptor descriptor;
  char *target;        // What a commit replaces; NULL for devices and pipes.
  Temporary temporary; // Its path is NULL while the data has no name on disk.
  bool has_backup;     // During a commit.
} File;

// Opens `path`, creating missing folders. "-" is stdout. Devices and pipes are written directly,
// and a symbolic link leads to the file that is replaced.
bool file_open(File *file, const char *path, Error *error);

bool file_write(File *file, const void *data, size_t size, Error *error);

// Only for one with a `target`.
bool file_seek(File *file, uint64_t offset, Error *error);

// Gives up the descriptor of a finished file, which then waits under a hidden name.
bool file_seal(File *file, Error *error);

// Puts a finished file in place, with all that follow it by `next`; or else none of them.
bool file_commit(File *file, Error *error);

// Drops whatever was not committed. Safe in any state.
void file_close(File *file);
