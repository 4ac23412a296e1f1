// Does what the typed words ask.
#pragma once

#include "cli/console.h"

// Parses the arguments, and runs them once or as a watch.
bool execute(char *const *arguments, int count, Error *error);
