// --depfile: one rule, which Make, Ninja and CMake all read.
#pragma once

#include "api/file_table.h"
#include "api/make_name.h"
#include "base/text.h"
#include "os/file.h"

// A Depfile without a path is disabled: it records and writes nothing.
typedef struct Depfile {
  const char *path;
  struct Depfile *outer; // It gets every name too, even if this one is disabled. May be NULL.
  Text targets;          // The main rule's targets, already escaped.
  Text extra_rules;      // Rules for the targets that cannot be listed in the main rule.
  bool has_target;
  Buffer sources; // Unescaped names, each followed by a zero byte.
  FileTable seen;
  File file;
  NameReaders readers; // The tools that can read the least portable name.
  Line warning;        // About that name, or empty. Final after depfile_prepare.
} Depfile;

// `path` may be NULL.
static inline void depfile_start(Depfile *depfile, const Storage *storage, const char *path) {
  depfile->path = path;
  depfile->seen.storage = storage;
}

bool depfile_add_target(Depfile *depfile, const char *name, Error *error);
bool depfile_add_source(Depfile *depfile, const char *name, Error *error);

// Writes the depfile, but leaves the caller to commit `file`.
bool depfile_prepare(Depfile *depfile, Error *error);

// Writes and commits the depfile, unless depfile_prepare has already been called.
bool depfile_write(Depfile *depfile, Error *error);

void depfile_free(Depfile *depfile);
