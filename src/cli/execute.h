// Does what a command asks.
#pragma once

#include "cli/command.h"
#include "cli/rerun.h"

bool execute(const Command *command, Guard *guard, Error *error);

// Runs the jobs of one that has some. `rerun` is NULL outside a watch.
bool run_command(Engine *engine, Guard *guard, const Command *command, Rerun *rerun, Error *error);
