// Records which job writes each file, and which job reads it first. Different names for the same
// file share an entry.
#pragma once

#include <stdint.h>

#include "io/storage.h"

enum { MAX_FILES = 1 << 22 };

// `writer` and `reader` are job numbers, which count from 1; 0 means no job.
typedef struct {
  uint64_t hash[2];
  int32_t writer, writer_line;
  int32_t reader, reader_line;
  bool has_derived_path; // The output's name has a placeholder, or comes from --out-dir.
  bool is_matched;       // --each found it, though no step may read it.
  bool is_text;          // A recipe, batch, shader or depfile, which nothing else may write.
} FileEntry;

typedef struct {
  char path[LONGEST_PATH], identity[LONGEST_PATH];
} KnownFolder;

// Set the storage, and zero the rest.
typedef struct {
  const Storage *storage;
  FileEntry *entries;
  int64_t count, capacity;
  // The folders of the latest names, cached because the next name is probably in one of them. A
  // job's inputs and outputs often lie in different ones.
  KnownFolder folders[3];
  int folders_seen;
} FileTable;

// Finds or adds the file's entry. The pointer is valid until the next call, and NULL on failure.
FileEntry *file_table_entry(FileTable *table, const char *path, Error *error);
void file_table_free(FileTable *table);
