// The files that a command has read or failed to find, which --watch polls for changes.
#pragma once

#include "base/arena.h"

enum { WATCH_BUCKETS = 1024 };

// A zeroed WatchList is empty. It is not thread-safe.
typedef struct {
  struct WatchedFile *first, *buckets[WATCH_BUCKETS];
  int count;
  bool met_stream; // A pipe was refused, since it could not be read or written again.
  bool changed;
  double next_poll_ms;
  Arena arena;
} WatchList;

// Call this before opening the file, so that no change is missed. The file need not exist. If
// `list` is NULL, this does nothing.
bool watch_list_add(WatchList *list, const char *path, Error *error);

// These keep the command's own outputs from counting as changes. Call the first before each output
// is renamed into place, and the second after the last.
void watch_list_expect_write(WatchList *list, const char *path);
void watch_list_end_writes(WatchList *list);

// Whether a file has changed. It limits its own polling rate, so it may be called often. Once it
// has returned true, it always does.
bool watch_list_has_changed(WatchList *list);

// Records each file's current stamp, and returns whether any differs from the one recorded before.
bool watch_list_restamp(WatchList *list);

// Whether a file that had content was missing or empty at the last watch_list_restamp. That happens
// while some editors save.
bool watch_list_has_vanished(const WatchList *list);

void watch_list_free(WatchList *list); // Leaves the list empty and usable.
