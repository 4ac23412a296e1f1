// Runs the jobs of a command, with a progress bar and --bench.
#pragma once

#include "cli/console.h"
#include "lang/command.h"

bool run_command(Console *console, const Command *command, Error *error);

// For a command whose reports are all that it gives.
bool check_stdout(Error *error);
