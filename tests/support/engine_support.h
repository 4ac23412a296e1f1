// For tests that look inside a job. Include it after `#undef fail`, since cmocka has that name too.
#pragma once

#include "lang/command.h"
#include "plan/plan.h"

// The words are split at spaces. NULL on failure. Free the plan, and then the command.
Plan *plan_words(const char *line, Command *command, Error *error);

// On the engine that the tests share.
bool run_graph(const Graph *graph, Machine machine, Error *error);
