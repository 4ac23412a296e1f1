#include "os/thread.h"

#include "os/windows/win32.h"

static DWORD WINAPI thread_main(void *argument) {
  const Thread *thread = argument;
  assign_processor_group(GetCurrentThread());
  thread->function(thread->argument);
  return 0;
}

bool thread_start_with_stack(Thread *thread, void *(*function)(void *), void *argument,
                             size_t stack_bytes, Error *error) {
  *thread = (Thread){function, argument};
  thread->handle =
      CreateThread(NULL, stack_bytes, thread_main, thread, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
  if (thread->handle)
    return true;
  fail_with_last_error();
  return fail(error, "cannot start a thread: %s", system_message());
}

void thread_join(Thread thread) {
  WaitForSingleObject(thread.handle, INFINITE);
  CloseHandle(thread.handle);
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

bool condition_wait_ms(Condition *condition, Lock *lock, int ms) {
  return SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)lock, (DWORD)ms, 0);
}

void condition_wake_one(Condition *condition) {
  WakeConditionVariable((CONDITION_VARIABLE *)condition);
}

void condition_wake_all(Condition *condition) {
  WakeAllConditionVariable((CONDITION_VARIABLE *)condition);
}
