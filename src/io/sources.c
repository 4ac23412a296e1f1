// Files are polled by name, so it makes no difference whether an editor writes into a file or
// renames another over it, or whether the file is on another machine.
#include "io/sources.h"

#include <math.h>
#include <string.h>

#include "base/hash.h"
#include "os/clock.h"
#include "os/path.h"

// However many files there are, looking takes at most about a tenth of the time.
enum { LEAST_REST_MS = 10, REST_PER_LOOK = 10 };

typedef struct Source {
  struct Source *next, *next_in_bucket;
  const char *path, *identity;
  FileStamp stamp; // Zero for a file that is missing.
  bool had_content, is_being_written;
} Source;

static FileStamp stamp_of(const Source *source) {
  FileStamp stamp;
  return path_stamp(source->path, &stamp) ? stamp : (FileStamp){0};
}

static bool differs(const Source *source, FileStamp stamp) {
  return memcmp(&source->stamp, &stamp, sizeof stamp) != 0;
}

static Source **find_bucket(Sources *sources, const char *path, char identity[LONGEST_PATH]) {
  path_identity(path, identity);
  return &sources->buckets[hash_text(0, identity) % SOURCE_BUCKETS];
}

bool sources_note(Sources *sources, const char *path, Error *error) {
  if (!sources)
    return true;
  if (path_is_stream(path)) {
    sources->met_stream = true;
    return refuse(error, "%s is not a plain file, so it cannot be watched and read again",
                  strcmp(path, "-") == 0 ? "stdin" : path);
  }
  char identity[LONGEST_PATH];
  Source **bucket = find_bucket(sources, path, identity);
  for (const Source *known = *bucket; known; known = known->next_in_bucket)
    if (strcmp(known->path, path) == 0)
      return true;
  Arena *arena = &sources->arena;
  const Source named = {sources->first, *bucket, arena_string(arena, path),
                        arena_string(arena, identity)};
  Source *source = named.path && named.identity ? arena_copy(arena, &named, sizeof named) : NULL;
  if (!source)
    return fail_memory(error);
  source->stamp = stamp_of(source);
  source->had_content = source->stamp.size > 0;
  sources->first = *bucket = source;
  sources->count++;
  return true;
}

void sources_expect_write(Sources *sources, const char *path) {
  char identity[LONGEST_PATH];
  for (Source *source = *find_bucket(sources, path, identity); source;
       source = source->next_in_bucket)
    source->is_being_written |= strcmp(source->identity, identity) == 0;
}

void sources_end_writes(Sources *sources) {
  for (Source *source = sources->first; source; source = source->next) {
    if (source->is_being_written)
      source->stamp = stamp_of(source);
    source->is_being_written = false;
  }
}

bool sources_have_changed(Sources *sources) {
  const double start_ms = clock_ms();
  if (start_ms < sources->next_look_ms)
    return sources->changed;
  for (const Source *source = sources->first; source && !sources->changed; source = source->next)
    sources->changed = !source->is_being_written && differs(source, stamp_of(source));
  const double end_ms = clock_ms();
  sources->next_look_ms = end_ms + fmax(LEAST_REST_MS, REST_PER_LOOK * (end_ms - start_ms));
  return sources->changed;
}

bool sources_restamp(Sources *sources) {
  bool changed = false;
  for (Source *source = sources->first; source; source = source->next) {
    const FileStamp stamp = stamp_of(source);
    changed |= differs(source, stamp);
    source->stamp = stamp;
  }
  return changed;
}

bool sources_have_vanished(const Sources *sources) {
  for (const Source *source = sources->first; source; source = source->next)
    if (source->had_content && source->stamp.size == 0)
      return true;
  return false;
}

void sources_free(Sources *sources) {
  arena_free(&sources->arena);
  *sources = (Sources){0};
}
