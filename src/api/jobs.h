// Runs the jobs of a command through one engine. Each starts while those before it still encode.
#pragma once

#include "api/check.h"

// Runs the jobs. With several, the host gets a message for each failure, and the others go on.
typedef bool JobRunner(BatchCheck *check, Error *error);
JobRunner run_jobs;

// Checks every job of the command, and then calls `run`, which is run_jobs or a wrapper of it.
bool run_command(Context *context, const Command *command, JobRunner *run, Error *error);
