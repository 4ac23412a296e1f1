#include "os/thread.h"

#include <errno.h>
#include <string.h>

bool thread_start_with_stack(Thread *thread, void *(*function)(void *), void *argument,
                             size_t stack_bytes, Error *error) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  if (stack_bytes != DEFAULT_STACK)
    pthread_attr_setstacksize(&attributes, stack_bytes);
  const int cause = pthread_create(thread, &attributes, function, argument);
  pthread_attr_destroy(&attributes);
  if (cause == EAGAIN)
    return fail(error, "cannot start a thread: out of threads, or of memory for its stack");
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
