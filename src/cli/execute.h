// Does what a command asks.
#pragma once

#include "cli/rerun.h"
#include "lang/command.h"

bool execute(const Command *command, Guard *guard, Error *error);

// Runs the jobs of one that has some. `rerun` is NULL outside a watch.
bool run_command(Engine *engine, Guard *guard, const Command *command, Rerun *rerun, Error *error);
