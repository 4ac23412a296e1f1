// Removes unfinished files when a signal ends the process.
#pragma once

#include <signal.h>

#include "os/thread.h"

// A temporary file that has a name on disk.
typedef struct Temporary {
  struct Temporary *next;
  char *path;
} Temporary;

typedef struct {
  Lock lock; // Hold it to create, rename or remove a temporary, and to edit the list.
  Temporary *temporaries;
  sigset_t signals;
  Thread watcher;
  bool watching;
} Guard;

// Call before any other thread exists: threads inherit the blocked signals. It also turns a closed
// pipe and a file size limit into errors from write().
bool guard_start(Guard *guard, Error *error);

// Safe after a failed start.
void guard_stop(Guard *guard);
