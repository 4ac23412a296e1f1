// The surroundings of the process.
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "base/error.h"

// Call first. It makes stdin, stdout and stderr pass bytes as they are. A file that took the place
// of a closed one would get the messages and reports, so the null device takes it.
bool process_begin(Error *error);
bool process_had_stdout(void);

unsigned process_number(void);
bool process_has_address_limit(void); // As by `ulimit -v`.

// Calls the function with enough stack, and gives enough to the threads of libraries, whatever
// `ulimit -s` says. False if it could not be called.
bool process_call_with_stack(void *(*function)(void *), void *argument, Error *error);

bool stream_is_terminal(FILE *stream);

// Exits, with no flush, and without the clean-up of libraries: a GPU's driver takes 5 ms over
// its own. A sanitized build needs that clean-up, and gets the status back for main to return.
int process_end(int status);

// Sets an environment variable that has no value yet.
void environment_set_default(const char *name, const char *value);

// Whether process_end skips the libraries' own clean-up, so that other threads may still be
// running.
#ifdef SANITIZED
enum { PROCESS_ENDS_AT_ONCE = false };
#else
enum { PROCESS_ENDS_AT_ONCE = true };
#endif
