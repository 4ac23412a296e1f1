// Runs the jobs of a command through one engine. Each starts while those before it still encode.
#pragma once

#include "api/check.h"

// With several jobs, the host is told of each failure as it happens, and the other jobs go on.
bool run_jobs(BatchCheck *check, Error *error);
