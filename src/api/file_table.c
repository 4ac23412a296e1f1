// A hash table with open addressing. To stay small, it stores a 128-bit hash instead of each name.
#include "api/file_table.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/rect.h"
#include "os/path.h"

static FileEntry *find_slot(const FileTable *table, const uint64_t hash[2]) {
  for (uint64_t at = hash[1];; at++) {
    FileEntry *entry = &table->entries[at & (uint64_t)(table->capacity - 1)];
    if (!entry->hash[0] || (entry->hash[0] == hash[0] && entry->hash[1] == hash[1]))
      return entry;
  }
}

static bool make_room(FileTable *table, Error *error) {
  if (4 * table->count < 3 * table->capacity)
    return true;
  FileTable larger = {.capacity = table->capacity ? 2 * table->capacity : 64};
  larger.entries = calloc((size_t)larger.capacity, sizeof(FileEntry));
  if (!larger.entries)
    return fail_memory(error);
  for (int64_t i = 0; i < table->capacity; i++)
    if (table->entries[i].hash[0])
      *find_slot(&larger, table->entries[i].hash) = table->entries[i];
  free(table->entries);
  table->entries = larger.entries;
  table->capacity = larger.capacity;
  return true;
}

static const char *identify_folder(FileTable *table, const char *path) {
  for (int i = 0; i < COUNT(table->folders); i++)
    if (strcmp(path, table->folders[i].path) == 0)
      return table->folders[i].identity;
  KnownFolder *oldest = &table->folders[table->folders_seen++ % COUNT(table->folders)];
  memcpy(oldest->path, path, strlen(path) + 1);
  path_identity(path, oldest->identity);
  return oldest->identity;
}

// Like storage_identity, but caches the folder, so that most names cost only one system call.
static void identify(FileTable *table, const char *path, char identity[LONGEST_PATH]) {
  const char *name = path_name(path);
  char folder[LONGEST_PATH];
  if (!table->storage->has_whole_disk || path_is_stdout(path) || !name[strspn(name, ".")] ||
      path_name_may_be_alias(path) || !path_beside(folder, path, ".")) {
    storage_identity(table->storage, path, identity);
    return;
  }
  const char *known = identify_folder(table, folder),
             *inside = strcmp(known, "/") == 0 ? "" : known;
  if (snprintf(identity, LONGEST_PATH, "%s/%s", inside, name) >= LONGEST_PATH)
    path_identity(path, identity);
}

FileEntry *file_table_entry(FileTable *table, const char *path, Error *error) {
  char identity[LONGEST_PATH];
  identify(table, path, identity);
  FileEntry fresh = {.hash = {hash_text(1, identity), hash_text(~UINT64_C(0), identity)}};
  fresh.hash[0] |= 1; // Zero marks an empty slot.
  if (!make_room(table, error))
    return NULL;
  FileEntry *entry = find_slot(table, fresh.hash);
  if (!entry->hash[0]) {
    *entry = fresh;
    table->count++;
  }
  return entry;
}

void file_table_free(FileTable *table) {
  free(table->entries);
  *table = (FileTable){0};
}
