// The files that a command has read, or has looked for in vain, and whether any has changed since.
#pragma once

#include "base/arena.h"

enum { WATCH_BUCKETS = 1024 };

// A zeroed one is empty. Use it from one thread.
typedef struct {
  struct WatchedFile *first, *buckets[WATCH_BUCKETS];
  int count;
  bool met_stream; // A pipe was refused, since it could not be read or written again.
  bool changed;
  double next_look_ms;
  Arena arena;
} WatchList;

// Call before the file is opened, so that no change is missed. It need not exist. With NULL for
// `list`, this does nothing.
bool watch_list_add(WatchList *list, const char *path, Error *error);

// What the command itself writes is no change. Call the first before a file is put in place, and
// the second when all of them are.
void watch_list_expect_write(WatchList *list, const char *path);
void watch_list_end_writes(WatchList *list);

// It may be asked often, and looks only now and then. Once true, it stays so.
bool watch_list_has_changed(WatchList *list);

// Says whether any has changed since this was last called.
bool watch_list_restamp(WatchList *list);

// Whether one that had content was then missing or empty, as it is while some editors save it.
bool watch_list_has_vanished(const WatchList *list);

void watch_list_free(WatchList *list); // It is then empty.
