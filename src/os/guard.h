// Removes unfinished files when a signal, such as Ctrl-C, ends the process.
#pragma once

#include "os/thread.h"

// A temporary file that has a name on disk.
typedef struct Temporary {
  struct Temporary *next, **link; // `link` is what points at it.
  char *path;
} Temporary;

typedef struct {
  Lock lock;
  Condition left;
  Temporary *temporaries;
  int inside; // Threads between guard_enter and guard_leave.
  bool dying;
  unsigned names; // How many guard_enter has given.
} Guard;

// Call once, before any other thread exists: threads inherit the blocked signals. It also turns a
// closed pipe and a file size limit into errors from write().
bool guard_start(Guard *guard, Error *error);

// Temporaries are created, renamed, removed, added and dropped between these two, where any number
// of threads may be, and a signal waits for them. guard_enter returns a number that it never has
// before.
unsigned guard_enter(Guard *guard);
void guard_leave(Guard *guard);
void guard_add(Guard *guard, Temporary *temporary);
void guard_drop(Guard *guard, const Temporary *temporary);

// For the end of the process: removes the temporaries, and lets no thread enter again.
void guard_clean_up(Guard *guard);

// Drivers crash when they run out of memory or threads. After this call, a crash cleans up as a
// signal does, and exits with a message and 1. It does nothing unless a guard has been started.
void guard_catch_crashes(void);
#define CRASH_MESSAGE                                                                              \
  "gpunoise: crashed (%s) while using OpenGL, whose driver may have run out of memory or "         \
  "threads; --backend cpu needs no driver\n"

// Safe after a failed start.
void guard_stop(void);
