// Worker threads. The thread that owns the pool counts as one of them: it works while it waits.
#pragma once

#include <stdint.h>

#include "base/error.h"

enum { MAX_THREADS = 1024 };

typedef struct Pool Pool;

// `worker` is from 0 to threads - 1, and no two running items have the same worker number.
typedef bool TaskFunction(void *context, int64_t item, int worker, Error *error);

// `count` independent items. Set the first three fields; the struct must stay valid, at the same
// address, until the task has been waited for. After a failure, the items that have not begun are
// skipped.
typedef struct Task {
  TaskFunction *function;
  void *context;
  int64_t count;

  struct Task *next;
  int64_t begun, ended;
  bool failed;
  Error error;
} Task;

// Threads start when there is work for them. Returns NULL when out of memory.
Pool *pool_create(int threads);
void pool_destroy(Pool *pool); // First finishes every task. NULL is allowed.
int pool_threads(const Pool *pool);

// Only the pool's owner may call these three. Tasks begin in the order of their submission.
void pool_submit(Pool *pool, Task *task);
bool pool_is_done(Pool *pool, const Task *task);
bool pool_wait(Pool *pool, Task *task, Error *error);

// Runs a task to its end, ahead of the queued tasks, with the help of idle threads. An item of
// another task may call this, and passes its own `worker`. The owner passes 0.
bool pool_run(Pool *pool, Task *task, int worker, Error *error);
