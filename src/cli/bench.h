// --bench: one job, timed on each backend.
#pragma once

#include <stdio.h>

#include "cli/command.h"
#include "job/engine.h"

// Writes no file. It fails if a backend's pixels differ from the first one's.
bool run_bench(Engine *engine, const Command *command, FILE *to, Error *error);
