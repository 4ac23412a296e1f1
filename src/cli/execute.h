// Does what a command asks.
#pragma once

#include "cli/command.h"

bool execute(const Command *command, Guard *guard, Error *error);
