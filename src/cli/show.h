// --show: a watch whose pictures go to a window.
#pragma once

#include "cli/command.h"

// As watch. It returns when the window is closed.
bool show(const Command *first, Guard *guard, Error *error);
