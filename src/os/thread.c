#include "os/thread.h"

#include <string.h>

// Kernels keep their tables on the stack. A fixed size also stays small under `ulimit -v`.
enum { STACK_BYTES = 2 << 20 };

bool thread_start(Thread *thread, void *(*function)(void *), void *argument, Error *error) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, STACK_BYTES);
  const int cause = pthread_create(thread, &attributes, function, argument);
  pthread_attr_destroy(&attributes);
  if (cause != 0)
    return fail(error, "cannot start a thread: %s", strerror(cause));
  return true;
}

void thread_join(Thread thread) {
  pthread_join(thread, NULL);
}

void lock_acquire(Lock *lock) {
  pthread_mutex_lock(lock);
}

void lock_release(Lock *lock) {
  pthread_mutex_unlock(lock);
}

void condition_wait(Condition *condition, Lock *lock) {
  pthread_cond_wait(condition, lock);
}

void condition_wake_one(Condition *condition) {
  pthread_cond_signal(condition);
}

void condition_wake_all(Condition *condition) {
  pthread_cond_broadcast(condition);
}
