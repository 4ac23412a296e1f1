// --depfile: one rule, which Make, Ninja and CMake all read.
#pragma once

#include "api/file_table.h"
#include "api/make_name.h"
#include "base/text.h"
#include "os/file.h"

// A zeroed one has no path, and without one, every call does nothing.
typedef struct {
  const char *path;
  Text targets;   // Escaped.
  Text own_rules; // For those that cannot stand among them.
  bool has_target;
  Buffer sources; // Plain names, each with its zero byte.
  FileTable seen;
  File file;
  NameReaders readers; // Of the worst name.
  Line warning;        // About that one, once the depfile is prepared; may be empty.
} Depfile;

// `path` may be NULL.
static inline void depfile_start(Depfile *depfile, const Storage *storage, const char *path) {
  depfile->path = path;
  depfile->seen.storage = storage;
}

bool depfile_add_target(Depfile *depfile, const char *name, Error *error);
bool depfile_add_source(Depfile *depfile, const char *name, Error *error);

// Writes it, for the caller to commit its `file`.
bool depfile_prepare(Depfile *depfile, Error *error);

// Writes and commits it, unless it has been prepared.
bool depfile_write(Depfile *depfile, Error *error);

void depfile_free(Depfile *depfile);
