// The surroundings of the process.
#pragma once

#include <stdbool.h>
#include <stdio.h>

bool stream_is_terminal(FILE *stream);

// Flushes the streams and exits, without the clean-up of libraries: a GPU's driver takes 5 ms over
// its own. A sanitized build needs that clean-up, and gets the status back for main to return.
int process_end(int status);

// Sets an environment variable that has no value yet, and says whether it did.
bool environment_set_default(const char *name, const char *value);

// Whether process_end skips the libraries' own clean-up, so that other threads may still be
// running.
#ifdef SANITIZED
enum { PROCESS_ENDS_AT_ONCE = false };
#else
enum { PROCESS_ENDS_AT_ONCE = true };
#endif
