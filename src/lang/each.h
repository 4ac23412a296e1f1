// --each: finds the files, once for a whole command.
#pragma once

#include "io/glob.h"
#include "lang/parameter.h"
#include "lang/program.h"

typedef struct FileList {
  struct FileList *next;
  uint64_t key;       // A hash of its patterns.
  const Match *files; // Sorted by their paths.
  int count;
  const char *const *folders; // Those that were searched.
  int folder_count;
} FileList;

// The lists that a command has found. A batch's lines are parsed twice, and must not see the files
// that have been written in between. Set `storage`, and zero the rest.
typedef struct {
  const Storage *storage;
  FileList *lists;
  Arena arena;
} FileLists;

// The files of an --each statement. Returns NULL on failure.
const FileList *each_files(FileLists *lists, const Statement *statement, Error *error);

// Adds the parameters {file}, {name} and {dir}.
bool each_add_values(Match file, Arena *arena, Parameter **values, Error *error);
