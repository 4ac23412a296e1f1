#include "os/thread.h"

bool thread_start(Thread *thread, void *(*function)(void *), void *argument, Error *error) {
  return thread_start_with_stack(thread, function, argument, STACK_BYTES, error);
}

bool thread_call(void *(*function)(void *), void *argument, size_t stack_bytes, Error *error) {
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
  return thread_call(do_nothing, NULL, DEFAULT_STACK, error);
}
