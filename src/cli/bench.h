// --bench: one job, timed on each backend.
#pragma once

#include <stdio.h>

#include "lang/command.h"
#include "plan/plan.h"

// Times `plan`, the plan of the command's job, and prints a table. Writes no files. Fails if any
// backend's pixels differ from the first backend's.
bool run_bench(Engine *engine, const Command *command, const Plan *plan, FILE *to, Error *error);
