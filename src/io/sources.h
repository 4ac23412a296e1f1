// The files that a command has read, or has looked for in vain, and whether any has changed since.
#pragma once

#include "base/arena.h"

enum { SOURCE_BUCKETS = 1024 };

// A zeroed one is empty. Use it from one thread.
typedef struct {
  struct Source *first, *buckets[SOURCE_BUCKETS];
  int count;
  bool met_stream; // One was refused, since it could not be read again.
  bool changed;
  double next_look_ms;
  Arena arena;
} Sources;

// Call before the file is opened, so that no change is missed. It need not exist. With NULL for
// `sources`, this does nothing.
bool sources_note(Sources *sources, const char *path, Error *error);

// What the command itself writes is no change. Call the first before a file is put in place, and
// the second when all of them are.
void sources_expect_write(Sources *sources, const char *path);
void sources_end_writes(Sources *sources);

// It may be asked often, and looks only now and then. Once true, it stays so.
bool sources_have_changed(Sources *sources);

// Says whether any has changed since this was last called.
bool sources_restamp(Sources *sources);

// Whether one that had content was then missing or empty, as it is while some editors save it.
bool sources_have_vanished(const Sources *sources);

void sources_free(Sources *sources); // It is then empty.
