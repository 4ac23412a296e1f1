// --bench: one job, timed on each backend.
#pragma once

#include <stdio.h>

#include "lang/command.h"
#include "plan/plan.h"

// `plan` is the command's own. It writes no file. It fails if a backend's pixels differ from the
// first one's.
bool run_bench(Engine *engine, const Command *command, const Plan *plan, FILE *to, Error *error);
