// Runs the jobs of a command, with a progress bar and --bench.
#pragma once

#include "api/jobs.h"

JobRunner run_in_console; // The context must be that of a Console.

// Fails if stdout was closed at start-up. Call it when reports are the command's only result.
bool check_stdout(Error *error);
