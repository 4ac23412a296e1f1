// The surroundings of the process.
#pragma once

#include <stdbool.h>
#include <stdio.h>

bool stream_is_terminal(FILE *stream);

// Sets an environment variable that has no value yet, and says whether it did.
bool environment_set_default(const char *name, const char *value);
