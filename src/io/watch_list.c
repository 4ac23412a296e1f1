// Files are polled by name, so it makes no difference whether an editor writes into a file or
// renames another over it, or whether the file is on another machine.
#include "io/watch_list.h"

#include <math.h>
#include <string.h>

#include "base/hash.h"
#include "os/clock.h"
#include "os/path.h"

// The pause after a poll is at least ten times as long as the poll, so polling many files takes at
// most about a tenth of the time.
enum { LEAST_PAUSE_MS = 10, PAUSE_PER_POLL = 10 };

typedef struct WatchedFile {
  struct WatchedFile *next, *next_in_bucket;
  const char *path, *identity;
  FileStamp stamp; // Zero for a file that is missing.
  bool had_content, is_being_written;
} WatchedFile;

static FileStamp stamp_of(const WatchedFile *file) {
  FileStamp stamp;
  return path_stamp(file->path, &stamp) ? stamp : (FileStamp){0};
}

static bool differs(const WatchedFile *file, FileStamp stamp) {
  return memcmp(&file->stamp, &stamp, sizeof stamp) != 0;
}

static WatchedFile **find_bucket(WatchList *list, const char *path, char identity[LONGEST_PATH]) {
  path_identity(path, identity);
  return &list->buckets[hash_text(0, identity) % WATCH_BUCKETS];
}

bool watch_list_add(WatchList *list, const char *path, Error *error) {
  if (!list)
    return true;
  if (path_is_stream(path)) {
    list->met_stream = true;
    return refuse(error, "%s is not a plain file, so it cannot be watched and read again",
                  path_as_input(path));
  }
  char identity[LONGEST_PATH];
  WatchedFile **bucket = find_bucket(list, path, identity);
  for (const WatchedFile *known = *bucket; known; known = known->next_in_bucket)
    if (strcmp(known->path, path) == 0)
      return true;
  Arena *arena = &list->arena;
  const WatchedFile named = {list->first, *bucket, arena_string(arena, path),
                             arena_string(arena, identity)};
  WatchedFile *file = named.path && named.identity ? arena_copy(arena, &named, sizeof named) : NULL;
  if (!file)
    return fail_memory(error);
  file->stamp = stamp_of(file);
  file->had_content = file->stamp.size > 0;
  list->first = *bucket = file;
  list->count++;
  return true;
}

void watch_list_expect_write(WatchList *list, const char *path) {
  char identity[LONGEST_PATH];
  for (WatchedFile *file = *find_bucket(list, path, identity); file; file = file->next_in_bucket)
    file->is_being_written |= strcmp(file->identity, identity) == 0;
}

void watch_list_end_writes(WatchList *list) {
  for (WatchedFile *file = list->first; file; file = file->next) {
    if (file->is_being_written)
      file->stamp = stamp_of(file);
    file->is_being_written = false;
  }
}

bool watch_list_has_changed(WatchList *list) {
  const double start_ms = clock_ms();
  if (start_ms < list->next_poll_ms)
    return list->changed;
  for (const WatchedFile *file = list->first; file && !list->changed; file = file->next)
    list->changed = !file->is_being_written && differs(file, stamp_of(file));
  const double end_ms = clock_ms();
  list->next_poll_ms = end_ms + fmax(LEAST_PAUSE_MS, PAUSE_PER_POLL * (end_ms - start_ms));
  return list->changed;
}

bool watch_list_restamp(WatchList *list) {
  bool changed = false;
  for (WatchedFile *file = list->first; file; file = file->next) {
    const FileStamp stamp = stamp_of(file);
    changed |= differs(file, stamp);
    file->stamp = stamp;
  }
  return changed;
}

bool watch_list_has_vanished(const WatchList *list) {
  for (const WatchedFile *file = list->first; file; file = file->next)
    if (file->had_content && file->stamp.size == 0)
      return true;
  return false;
}

void watch_list_free(WatchList *list) {
  arena_free(&list->arena);
  *list = (WatchList){0};
}
