// Threads, and what they wait on. A lock or a condition must not move while it is in use.
// They start as NEW_LOCK and NEW_CONDITION, and need not be destroyed.
#pragma once

#include <stddef.h>

#include "base/error.h"
#include "os/system.h"

// A new thread has the "C" locale and the default floating-point mode, whatever its creator has,
// and takes no signals. Kernels keep their tables on the stack. A fixed size also stays small under
// `ulimit -v`.
enum { STACK_BYTES = 2 << 20 };
bool thread_start(Thread *thread, void *(*function)(void *), void *argument, Error *error);

// For a thread that does what the main one otherwise would, such as compiling shaders.
enum { USUAL_STACK_BYTES = 8 << 20, DEFAULT_STACK = 0 };
bool thread_start_with_stack(Thread *thread, void *(*function)(void *), void *argument,
                             size_t stack_bytes, Error *error);

// Calls the function on a thread with that much stack, and waits for it.
bool thread_call(void *(*function)(void *), void *argument, size_t stack_bytes, Error *error);

void thread_join(Thread thread);

// Fails if a library could not start one now.
bool thread_check_room(Error *error);

void lock_acquire(Lock *lock);
void lock_release(Lock *lock);

// Releases the lock while it waits. It may return early, so call it in a loop.
void condition_wait(Condition *condition, Lock *lock);
void condition_wake_one(Condition *condition);
void condition_wake_all(Condition *condition);
