// Threads, mutexes (Lock) and condition variables. Initialise the latter two with NEW_LOCK and
// NEW_CONDITION. They must stay at their address while in use, and need not be destroyed.
#pragma once

#include <stddef.h>

#include "base/error.h"
#include "os/system.h"

// A Thread must stay at its address until it is joined.
typedef struct {
  void *(*function)(void *);
  void *argument;
  ThreadHandle handle;
} Thread;

// A new thread has the "C" locale and the default floating-point mode, and blocks signals. Its
// stack is large enough for the kernels' tables, and small enough for a low `ulimit -v`.
enum { STACK_BYTES = 2 << 20 };
bool thread_start(Thread *thread, void *(*function)(void *), void *argument, Error *error);

// USUAL_STACK_BYTES is a typical main thread's stack, which shader compilers expect.
enum { USUAL_STACK_BYTES = 8 << 20, DEFAULT_STACK = 0 };
bool thread_start_with_stack(Thread *thread, void *(*function)(void *), void *argument,
                             size_t stack_bytes, Error *error);

// Runs the function on a new thread, and waits for it to return.
bool thread_call(void *(*function)(void *), void *argument, size_t stack_bytes, Error *error);

void thread_join(Thread thread);

// Checks that a thread with the default stack size, as libraries use, can start now.
bool thread_check_room(Error *error);

void lock_acquire(Lock *lock);
void lock_release(Lock *lock);

// Releases the lock while waiting. Wake-ups may be spurious, so call this in a loop.
void condition_wait(Condition *condition, Lock *lock);
bool condition_wait_ms(Condition *condition, Lock *lock, int ms); // False if the time ran out.
void condition_wake_one(Condition *condition);
void condition_wake_all(Condition *condition);
