// Runs a command's jobs on one engine. A job starts while earlier jobs are still encoding.
#pragma once

#include "api/check.h"

// If there are several jobs, each failure is sent as a message, and the other jobs continue.
bool run_jobs(BatchCheck *check, Error *error);
