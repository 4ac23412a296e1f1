// Runs the jobs of a process through one engine, each starting while those before it still encode.
#pragma once

#include <stdio.h>

#include "cli/check.h"

// With several jobs, each failure is printed as it happens and the others go on.
bool run_jobs(Engine *engine, Guard *guard, Batch *batch, BatchCheck *check, FILE *reports,
              Error *error);
