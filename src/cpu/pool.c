#include "cpu/pool.h"

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/rect.h"

// Kernels keep their tables on the stack. A fixed size also stays small under `ulimit -v`.
enum { STACK_BYTES = 2 << 20 };

typedef struct {
  Pool *pool;
  pthread_t thread;
} Worker;

struct Pool {
  pthread_mutex_t lock;
  pthread_cond_t work_added, changed; // For idle workers; for threads that wait on a task.
  Task *queue;                        // The tasks with items that have not begun.
  int64_t items;                      // Of all tasks: those that have not ended.
  int threads, started;
  bool closing;
  Worker workers[];
};

int pool_processors(void) {
#ifdef CPU_COUNT
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
    return (int)smaller(CPU_COUNT(&allowed), MAX_THREADS);
#endif
  return (int)smaller(larger(sysconf(_SC_NPROCESSORS_ONLN), 1), MAX_THREADS);
}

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
    pthread_mutex_unlock(&pool->lock);
    const bool done = task->function(task->context, item, worker, &error);
    pthread_mutex_lock(&pool->lock);
    if (!done && !task->failed) {
      task->failed = true;
      task->error = error;
    }
  }
  pool->items--;
  if (++task->ended == task->count)
    pthread_cond_broadcast(&pool->changed);
}

static void *serve(void *argument) {
  Worker *worker = argument;
  Pool *pool = worker->pool;
  pthread_mutex_lock(&pool->lock);
  while (!pool->closing) {
    if (pool->queue)
      run_item(pool, pool->queue, (int)(worker - pool->workers));
    else
      pthread_cond_wait(&pool->work_added, &pool->lock);
  }
  pthread_mutex_unlock(&pool->lock);
  return NULL;
}

// A thread that cannot start costs only speed, since the owner can do everything itself.
static void start_workers(Pool *pool) {
  while (pool->started < smaller(pool->threads, pool->items)) {
    Worker *worker = &pool->workers[pool->started];
    worker->pool = pool;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    const int cause = pthread_create(&worker->thread, &attributes, serve, worker);
    pthread_attr_destroy(&attributes);
    if (cause != 0)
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
  for (int64_t i = 0; i < smaller(task->count, pool->started); i++)
    pthread_cond_signal(&pool->work_added);
  pthread_cond_broadcast(&pool->changed);
}

// Unlocks. A thread that is inside an item takes no other task's items: they would use its scratch
// memory and hold up its own item.
static bool finish(Pool *pool, Task *task, int worker, bool any_task, Error *error) {
  while (task->ended < task->count) {
    Task *next = task->begun < task->count ? task : any_task ? pool->queue : NULL;
    if (next)
      run_item(pool, next, worker);
    else
      pthread_cond_wait(&pool->changed, &pool->lock);
  }
  pthread_mutex_unlock(&pool->lock);
  if (task->failed)
    *error = task->error;
  return !task->failed;
}

Pool *pool_create(int threads) {
  Pool *pool = calloc(1, sizeof(Pool) + (size_t)threads * sizeof(Worker));
  if (!pool)
    return NULL;
  pthread_mutex_init(&pool->lock, NULL);
  pthread_cond_init(&pool->work_added, NULL);
  pthread_cond_init(&pool->changed, NULL);
  pool->threads = threads;
  pool->started = 1;
  return pool;
}

void pool_destroy(Pool *pool) {
  if (!pool)
    return;
  pthread_mutex_lock(&pool->lock);
  pool->closing = true;
  pthread_cond_broadcast(&pool->work_added);
  pthread_mutex_unlock(&pool->lock);
  for (int i = 1; i < pool->started; i++)
    pthread_join(pool->workers[i].thread, NULL);
  pthread_cond_destroy(&pool->changed);
  pthread_cond_destroy(&pool->work_added);
  pthread_mutex_destroy(&pool->lock);
  free(pool);
}

int pool_threads(const Pool *pool) {
  return pool->threads;
}

void pool_submit(Pool *pool, Task *task) {
  pthread_mutex_lock(&pool->lock);
  enqueue(pool, task, false);
  pthread_mutex_unlock(&pool->lock);
}

bool pool_is_done(Pool *pool, const Task *task) {
  pthread_mutex_lock(&pool->lock);
  const bool done = task->ended == task->count;
  pthread_mutex_unlock(&pool->lock);
  return done;
}

bool pool_wait(Pool *pool, Task *task, Error *error) {
  pthread_mutex_lock(&pool->lock);
  return finish(pool, task, 0, true, error);
}

bool pool_run(Pool *pool, Task *task, int worker, Error *error) {
  if (task->count == 1)
    return task->function(task->context, 0, worker, error);
  pthread_mutex_lock(&pool->lock);
  enqueue(pool, task, true);
  return finish(pool, task, worker, false, error);
}
