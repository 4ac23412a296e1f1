// Where the files that a command names are: in memory, or in the parts of the disk that it may use.
// Every name that comes from a user's words is looked up here before the disk is touched.
#pragma once

#include "base/buffer.h"
#include "io/watch_list.h"
#include "os/input.h"
#include "os/path.h"

typedef enum { ACCESS_READ = 1, ACCESS_WRITE = 2, ACCESS_EITHER = 3 } Access;

typedef struct {
  char *name;
  Buffer bytes;
  int64_t serial; // Differs from that of every other file that the storage has held.
} MemoryFile;

// A zeroed one is empty, and has no access to the disk. Use it from one thread.
typedef struct {
  bool has_whole_disk; // With stdin, stdout, pipes and devices.
  Buffer folders;
  Buffer inputs, outputs; // Of MemoryFile. An output hides an input of the same name.
  int64_t serials;
  WatchList *watched; // A watch notes here each file that is looked for; may be NULL.
} Storage;

bool storage_allow_folder(Storage *storage, const char *folder, Access access, Error *error);

// Each takes the bytes over, even on failure. An input replaces any of the same name.
bool storage_set_input(Storage *storage, const char *name, Buffer bytes, Error *error);
bool storage_add_output(Storage *storage, const char *name, Buffer bytes, Error *error);

void storage_clear_inputs(Storage *storage);
void storage_keep_outputs(Storage *storage, size_t count); // Drops all after the first `count`.
void storage_free(Storage *storage);

static inline size_t storage_output_count(const Storage *storage) {
  return storage->outputs.size / sizeof(MemoryFile);
}

// Whether the name is a path on the disk that may be used in that way.
bool storage_on_disk(const Storage *storage, const char *path, Access access);

// Whether there is a file to read.
bool storage_has(const Storage *storage, const char *path);

// As path_is_stream, path_stamp and path_identity, for a file in either place.
bool storage_is_stream(const Storage *storage, const char *path);
bool storage_stamp(const Storage *storage, const char *path, FileStamp *stamp);
void storage_identity(const Storage *storage, const char *path, char identity[LONGEST_PATH]);

// A file that is open for reading: `file` if it is on the disk, and else `content`.
typedef struct {
  FILE *file; // Close it with input_close.
  Content content;
} StoredFile;

// The message names the file.
bool storage_open(const Storage *storage, const char *path, StoredFile *opened, Error *error);
