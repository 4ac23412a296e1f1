#include "device/cpu/pool.h"

#include <stdlib.h>

#include "base/rect.h"
#include "os/thread.h"

typedef struct {
  Pool *pool;
  Thread thread;
} PoolThread;

struct Pool {
  Lock lock;
  Condition work_added; // Idle workers wait on this.
  Condition changed;    // Threads that wait for a task wait on this.
  Task *queue;          // The tasks with items that have not begun.
  int64_t items;        // The unfinished items of all tasks.
  int threads, started;
  bool closing;
  PoolThread workers[];
};

// Runs the task's next item. The lock is held before and after.
static void run_item(Pool *pool, Task *task, int worker) {
  const int64_t item = task->begun++;
  if (task->begun == task->count) {
    Task **link = &pool->queue;
    while (*link && *link != task)
      link = &(*link)->next;
    *link = task->next;
  }
  if (!task->failed) {
    Error error;
    lock_release(&pool->lock);
    const bool done = task->function(task->context, item, worker, &error);
    lock_acquire(&pool->lock);
    if (!done && !task->failed) {
      task->failed = true;
      task->error = error;
    }
  }
  pool->items--;
  if (++task->ended == task->count)
    condition_wake_all(&pool->changed);
}

// Waking a thread can take longer than an item, so each worker wakes at most two others. A short
// task then ends before many threads have been woken.
static void wake_helpers(Pool *pool) {
  const Task *task = pool->queue;
  const int64_t others = task->count - task->begun - 1 + (task->next != NULL);
  for (int i = 0; i < smaller(others, 2); i++)
    condition_wake_one(&pool->work_added);
}

static void *serve(void *argument) {
  PoolThread *worker = argument;
  Pool *pool = worker->pool;
  lock_acquire(&pool->lock);
  while (!pool->closing) {
    if (pool->queue) {
      wake_helpers(pool);
      run_item(pool, pool->queue, (int)(worker - pool->workers));
    } else {
      condition_wait(&pool->work_added, &pool->lock);
    }
  }
  lock_release(&pool->lock);
  return NULL;
}

// A thread that cannot start costs only speed, since the owner can do everything itself.
static void start_workers(Pool *pool) {
  while (pool->started < smaller(pool->threads, pool->items)) {
    PoolThread *worker = &pool->workers[pool->started];
    worker->pool = pool;
    Error ignored;
    if (!thread_start(&worker->thread, serve, worker, &ignored))
      return;
    pool->started++;
  }
}

// The lock is held.
static void enqueue(Pool *pool, Task *task, bool first) {
  task->begun = task->ended = 0;
  task->failed = false;
  if (task->count == 0)
    return;
  Task **link = &pool->queue;
  while (!first && *link)
    link = &(*link)->next;
  task->next = *link;
  *link = task;
  pool->items += task->count;
  start_workers(pool);
  condition_wake_one(&pool->work_added);
  condition_wake_all(&pool->changed);
}

// Works until the task has ended, and then releases the lock. `any_task` is false for a thread that
// may be inside an item, because another task's items would reuse its scratch memory and delay it.
static bool finish(Pool *pool, Task *task, int worker, bool any_task, Error *error) {
  while (task->ended < task->count) {
    Task *next = task->begun < task->count ? task : any_task ? pool->queue : NULL;
    if (next)
      run_item(pool, next, worker);
    else
      condition_wait(&pool->changed, &pool->lock);
  }
  lock_release(&pool->lock);
  if (task->failed)
    *error = task->error;
  return !task->failed;
}

Pool *pool_create(int threads) {
  Pool *pool = calloc(1, sizeof(Pool) + (size_t)threads * sizeof(PoolThread));
  if (!pool)
    return NULL;
  *pool = (Pool){.lock = NEW_LOCK,
                 .work_added = NEW_CONDITION,
                 .changed = NEW_CONDITION,
                 .threads = threads,
                 .started = 1};
  return pool;
}

void pool_destroy(Pool *pool) {
  if (!pool)
    return;
  lock_acquire(&pool->lock);
  while (pool->queue)
    run_item(pool, pool->queue, 0);
  pool->closing = true;
  condition_wake_all(&pool->work_added);
  lock_release(&pool->lock);
  for (int i = 1; i < pool->started; i++)
    thread_join(pool->workers[i].thread);
  free(pool);
}

int pool_threads(const Pool *pool) {
  return pool->threads;
}

void pool_submit(Pool *pool, Task *task) {
  lock_acquire(&pool->lock);
  enqueue(pool, task, false);
  lock_release(&pool->lock);
}

bool pool_is_done(Pool *pool, const Task *task) {
  lock_acquire(&pool->lock);
  const bool done = task->ended == task->count;
  lock_release(&pool->lock);
  return done;
}

bool pool_wait(Pool *pool, Task *task, Error *error) {
  lock_acquire(&pool->lock);
  return finish(pool, task, 0, true, error);
}

bool pool_run(Pool *pool, Task *task, int worker, Error *error) {
  if (task->count <= 1)
    return task->count == 0 ? true : task->function(task->context, 0, worker, error);
  lock_acquire(&pool->lock);
  enqueue(pool, task, true);
  return finish(pool, task, worker, false, error);
}
