// Runs the jobs of a process through one engine, each starting while those before it still encode.
#pragma once

#include "cli/survey.h"
#include "job/engine.h"

// With several jobs, each failure is printed as it happens and the others go on.
bool run_jobs(Engine *engine, Guard *guard, Batch *batch, Survey *survey, Error *error);
