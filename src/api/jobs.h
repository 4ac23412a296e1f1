// Runs a command's jobs on one engine. A job starts while earlier jobs are still encoding.
#pragma once

#include "api/check.h"

// If there are several jobs, each failure is sent as a message, and the other jobs continue.
typedef bool JobRunner(BatchCheck *check, Error *error);
JobRunner run_jobs;

// Checks every job of the command, and then calls `run`, which is run_jobs or a wrapper of it.
bool run_command(Context *context, const Command *command, JobRunner *run, Error *error);
