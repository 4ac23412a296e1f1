// Checks and runs the jobs of a command, with a progress bar and --bench.
#pragma once

#include "cli/console.h"
#include "lang/command.h"

bool run_in_console(Console *console, const Command *command, Error *error);

// Fails if stdout was closed at start-up. Call it when reports are the command's only result.
bool check_stdout(Error *error);
