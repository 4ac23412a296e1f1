#include "os/thread.h"

#include <errno.h>
#include <string.h>

// Kernels keep their tables on the stack. A fixed size also stays small under `ulimit -v`.
enum { STACK_BYTES = 2 << 20, DEFAULT_STACK = 0 };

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

bool thread_start(Thread *thread, void *(*function)(void *), void *argument, Error *error) {
  return thread_start_with_stack(thread, function, argument, STACK_BYTES, error);
}

void thread_join(Thread thread) {
  pthread_join(thread, NULL);
}

static bool start_and_join(void *(*function)(void *), void *argument, size_t stack_bytes,
                           Error *error) {
  Thread thread;
  if (!thread_start_with_stack(&thread, function, argument, stack_bytes, error))
    return false;
  thread_join(thread);
  return true;
}

static void *do_nothing(void *argument) {
  return argument;
}

bool thread_check_room(Error *error) {
  return start_and_join(do_nothing, NULL, DEFAULT_STACK, error);
}

// glibc takes the default from `ulimit -s`.
static void raise_default_stack(void) {
#ifdef __GLIBC__
  pthread_attr_t attributes;
  size_t bytes = 0;
  if (pthread_getattr_default_np(&attributes) != 0)
    return;
  pthread_attr_getstacksize(&attributes, &bytes);
  pthread_attr_setstacksize(&attributes, bytes > STACK_BYTES ? bytes : STACK_BYTES);
  pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
#endif
}

bool thread_call(void *(*function)(void *), void *argument, size_t stack_bytes, Error *error) {
  raise_default_stack();
  return start_and_join(function, argument, stack_bytes, error);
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
