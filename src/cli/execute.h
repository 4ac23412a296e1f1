// Does what a command asks.
#pragma once

#include "cli/command.h"
#include "job/engine.h"

bool execute(Engine *engine, const Command *command, Error *error);
