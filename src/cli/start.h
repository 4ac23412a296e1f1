// Parses the typed words, and runs them: once, or as a watch.
#pragma once

#include "lang/command.h"

// The command is as for parse_command.
bool start_command(const Word *words, int count, Command *command, Guard *guard, Error *error);
