// --depfile: one rule, which Make, Ninja and CMake all read.
#pragma once

#include "base/text.h"
#include "cli/file_table.h"
#include "cli/make_name.h"
#include "os/file.h"

// Set `path` and zero the rest. With no path, every call does nothing.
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

bool depfile_add_target(Depfile *depfile, const char *name, Error *error);
bool depfile_add_source(Depfile *depfile, const char *name, Error *error);

// Writes it, for the caller to commit its `file`.
bool depfile_prepare(Depfile *depfile, Guard *guard, Error *error);

// Writes and commits it, unless it has been prepared.
bool depfile_write(Depfile *depfile, Guard *guard, Error *error);

void depfile_free(Depfile *depfile);
