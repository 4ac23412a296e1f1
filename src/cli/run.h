// Runs the jobs of a command, with a progress bar and --bench.
#pragma once

#include "api/jobs.h"

JobRunner run_in_console; // The context must be that of a Console.

// For a command whose reports are all that it gives.
bool check_stdout(Error *error);
