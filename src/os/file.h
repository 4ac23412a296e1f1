// Output files that appear whole or not at all.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"
#include "os/path.h"
#include "os/temporaries.h"

// A zeroed File is closed. An open File must stay at its address, and is not thread-safe.
typedef struct File {
  struct File *next; // The next file of the same commit; may be NULL.
  const char *path;  // As the user gave it; borrowed.
  bool open;
  Descriptor descriptor;
  char *target;        // The path that a commit replaces; NULL for devices and pipes.
  Temporary temporary; // Its path is NULL while the data has no name on disk.
  bool has_backup;     // The old target has a second name, during a commit.
} File;

// Opens `path`, creating missing folders. "-" is stdout. Devices and pipes are written directly. If
// `path` is a symbolic link, the file that it points to is replaced.
bool file_open(File *file, const char *path, Error *error);

bool file_write(File *file, const void *data, size_t size, Error *error);

// Only a file with a `target` can seek.
bool file_seek(File *file, uint64_t offset, Error *error);

// Closes the descriptor of a finished file. The data stay under a temporary name until the commit.
bool file_seal(File *file, Error *error);

// Renames this file and those linked by `next` to their targets: all of them, or none.
bool file_commit(File *file, Error *error);

// Discards uncommitted data and frees the File. Safe in any state.
void file_close(File *file);
