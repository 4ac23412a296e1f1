// Resolves the file names of a command, to files in memory or in the folders that the command may
// use. Every name that a user gives is looked up here before the disk is touched.
#pragma once

#include "base/buffer.h"
#include "io/watch_list.h"
#include "os/input.h"
#include "os/path.h"

typedef enum { ACCESS_READ = 1, ACCESS_WRITE = 2, ACCESS_EITHER = 3 } Access;

typedef struct {
  char *name;
  Buffer bytes;
  int64_t serial; // Unique among all the files that this storage has held.
} MemoryFile;

// A zeroed Storage is empty, and has no access to the disk. It is not thread-safe.
typedef struct {
  bool has_whole_disk;    // Every path is allowed, including stdin, stdout, pipes and devices.
  Buffer folders;         // The folders that storage_allow_folder has allowed.
  Buffer inputs, outputs; // Arrays of MemoryFile. An output hides an input of the same name.
  int64_t serials;        // The latest serial number.
  WatchList *watched;     // Under --watch, collects each file that is looked up; otherwise NULL.
} Storage;

bool storage_allow_folder(Storage *storage, const char *folder, Access access, Error *error);

// Each takes ownership of the bytes, even on failure. An input replaces any of the same name.
bool storage_set_input(Storage *storage, const char *name, Buffer bytes, Error *error);
bool storage_add_output(Storage *storage, const char *name, Buffer bytes, Error *error);

void storage_clear_inputs(Storage *storage);
void storage_keep_outputs(Storage *storage, size_t count); // Drops all after the first `count`.
void storage_free(Storage *storage);

static inline size_t storage_output_count(const Storage *storage) {
  return storage->outputs.size / sizeof(MemoryFile);
}

// Whether the path is on the disk, in a place where this kind of access is allowed.
bool storage_on_disk(const Storage *storage, const char *path, Access access);

// Whether the file exists in memory or in a readable folder.
bool storage_has(const Storage *storage, const char *path);
bool storage_is_in_memory(const Storage *storage, const char *path);

// Like path_is_stream, path_stamp and path_identity, but these also handle files in memory.
bool storage_is_stream(const Storage *storage, const char *path);
bool storage_stamp(const Storage *storage, const char *path, FileStamp *stamp);
void storage_identity(const Storage *storage, const char *path, char identity[LONGEST_PATH]);

// Like path_list_folder, for the files in memory and those that may be read from the disk. A name
// may be visited twice. Returns false if there is no such folder.
bool storage_list_folder(const Storage *storage, const char *folder, FolderVisitor *visit,
                         void *context);
bool storage_fail_to_list(const Storage *storage, const char *folder, Error *error);

// An open input: `file` is set if it is on disk, and `content` if it is in memory.
typedef struct {
  FILE *file;
  Content content;
  // A mapped file costs no memory until its header has been checked. But the process is killed if
  // an editor truncates the file meanwhile, so neither a watch nor a host's library maps files.
  bool may_map;
} StoredFile;

// An error message includes the file's name.
bool storage_open(const Storage *storage, const char *path, StoredFile *opened, Error *error);
void storage_close(StoredFile opened);
