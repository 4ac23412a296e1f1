// A thread that runs one function at a time while the caller waits. Thread-local state, such as a
// current OpenGL context, then persists from call to call.
#pragma once

#include "base/error.h"

typedef struct Worker Worker;

Worker *worker_start(Error *error); // NULL on failure.

// While it waits, the caller's thread calls `waiting` about every 50 ms. That may be NULL.
void worker_call(Worker *worker, void (*function)(void *), void (*waiting)(void *), void *argument);
void worker_stop(Worker *worker);
