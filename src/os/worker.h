// A thread that runs functions for other threads, one at a time, while the caller waits. What
// belongs to a thread, such as an OpenGL context, then lasts from call to call.
#pragma once

#include "base/error.h"

typedef struct Worker Worker;

Worker *worker_start(Error *error); // NULL on failure.
void worker_call(Worker *worker, void (*function)(void *), void *argument);
void worker_stop(Worker *worker);
