#include "os/worker.h"

#include <stdlib.h>

#include "os/thread.h"

struct Worker {
  Lock lock;
  Condition changed;
  Thread thread;
  void (*function)(void *); // NULL between calls.
  void *argument;
  bool is_stopping;
};

static void *serve(void *argument) {
  Worker *worker = argument;
  lock_acquire(&worker->lock);
  while (!worker->is_stopping) {
    if (!worker->function) {
      condition_wait(&worker->changed, &worker->lock);
      continue;
    }
    lock_release(&worker->lock);
    worker->function(worker->argument);
    lock_acquire(&worker->lock);
    worker->function = NULL;
    condition_wake_one(&worker->changed);
  }
  lock_release(&worker->lock);
  return NULL;
}

Worker *worker_start(Error *error) {
  Worker *worker = malloc(sizeof *worker);
  if (!worker) {
    (void)fail_memory(error);
    return NULL;
  }
  *worker = (Worker){NEW_LOCK, NEW_CONDITION};
  if (thread_start_with_stack(&worker->thread, serve, worker, USUAL_STACK_BYTES, error))
    return worker;
  free(worker);
  return NULL;
}

void worker_call(Worker *worker, void (*function)(void *), void (*waiting)(void *),
                 void *argument) {
  lock_acquire(&worker->lock);
  worker->function = function;
  worker->argument = argument;
  condition_wake_one(&worker->changed);
  while (worker->function)
    if (!condition_wait_ms(&worker->changed, &worker->lock, 50) && waiting)
      waiting(argument);
  lock_release(&worker->lock);
}

void worker_stop(Worker *worker) {
  lock_acquire(&worker->lock);
  worker->is_stopping = true;
  condition_wake_one(&worker->changed);
  lock_release(&worker->lock);
  thread_join(worker->thread);
  free(worker);
}
