#include "os/thread.h"

#include <stdlib.h>

#include "os/windows/win32.h"

typedef struct {
  void *(*function)(void *);
  void *argument;
} Start;

static DWORD WINAPI thread_main(void *argument) {
  const Start start = *(Start *)argument;
  free(argument);
  assign_processor_group(GetCurrentThread());
  start.function(start.argument);
  return 0;
}

bool thread_start_with_stack(Thread *thread, void *(*function)(void *), void *argument,
                             size_t stack_bytes, Error *error) {
  Start *start = malloc(sizeof *start);
  if (!start)
    return fail_memory(error);
  *start = (Start){function, argument};
  *thread =
      CreateThread(NULL, stack_bytes, thread_main, start, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
  if (*thread)
    return true;
  fail_with_last_error();
  free(start);
  return fail(error, "cannot start a thread: %s", system_message());
}

void thread_join(Thread thread) {
  WaitForSingleObject(thread, INFINITE);
  CloseHandle(thread);
}

void lock_acquire(Lock *lock) {
  AcquireSRWLockExclusive((SRWLOCK *)lock);
}

void lock_release(Lock *lock) {
  ReleaseSRWLockExclusive((SRWLOCK *)lock);
}

void condition_wait(Condition *condition, Lock *lock) {
  SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)lock, INFINITE, 0);
}

void condition_wake_one(Condition *condition) {
  WakeConditionVariable((CONDITION_VARIABLE *)condition);
}

void condition_wake_all(Condition *condition) {
  WakeAllConditionVariable((CONDITION_VARIABLE *)condition);
}
