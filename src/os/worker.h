// A thread that runs one function at a time while the caller waits. Thread-local state, such as a
// current OpenGL context, then persists from call to call.
#pragma once

#include "base/error.h"

typedef struct Worker Worker;

Worker *worker_start(Error *error); // NULL on failure.
void worker_call(Worker *worker, void (*function)(void *), void *argument);
void worker_stop(Worker *worker);
