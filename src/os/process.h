// The process's standard streams, limits, environment and exit.
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "base/error.h"

// Call this first. It puts stdin, stdout and stderr into binary mode. If one is closed, the null
// device takes its descriptor, so that messages cannot end up in a file that is opened later.
bool process_begin(Error *error);
bool process_had_stdout(void);

unsigned process_number(void);
bool process_has_address_limit(void); // Such as `ulimit -v` sets.

// Calls the function with a large enough stack, whatever `ulimit -s` says, and raises the default
// stack size for libraries' threads. Fails if a thread was needed and could not start.
bool process_call_with_stack(void *(*function)(void *), void *argument, Error *error);

bool stream_is_terminal(FILE *stream);

// Exits at once, without flushing streams or running exit handlers, since a GPU driver's take 5 ms.
// A sanitized build needs the handlers, so there this returns `status` for main to return.
int process_end(int status);

// Sets an environment variable, unless it is already set.
void environment_set_default(const char *name, const char *value);

// Whether process_end skips the exit handlers. If so, other threads need not be stopped first.
#ifdef SANITIZED
enum { PROCESS_ENDS_AT_ONCE = false };
#else
enum { PROCESS_ENDS_AT_ONCE = true };
#endif
