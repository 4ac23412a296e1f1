// Does what the typed words ask.
#pragma once

#include "cli/console.h"
#include "lang/command.h"

// Parses the words, and runs them once or as a watch.
bool execute(Console *console, const Word *words, int count, Error *error);
