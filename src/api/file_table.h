// Which job writes each file, and which reads it first. Names that lead to one file share an entry.
#pragma once

#include <stdint.h>

#include "io/storage.h"

enum { MAX_FILES = 1 << 22 };

// Jobs count from 1, so 0 is nobody.
typedef struct {
  uint64_t hash[2];
  int32_t writer, writer_line;
  int32_t reader, reader_line;
  bool has_derived_path; // The writer's name for it has a placeholder, or lies beneath --out-dir.
  bool is_text;          // A recipe, batch, shader or depfile, which nothing else may write.
} FileEntry;

// Set the storage, and zero the rest.
typedef struct {
  const Storage *storage;
  FileEntry *entries;
  int64_t count, capacity;
  char folder[LONGEST_PATH],
      folder_identity[LONGEST_PATH]; // Of the last name, since the next is likely beside it.
} FileTable;

// Adds the entry if it is new. It is valid until the next call; NULL on failure.
FileEntry *file_table_entry(FileTable *table, const char *path, Error *error);
void file_table_free(FileTable *table);
