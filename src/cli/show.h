// --show: a watch whose pictures go to a window.
#pragma once

#include "cli/console.h"
#include "lang/command.h"

// As watch_run. It returns when the window is closed.
bool show_run(Console *console, const Command *first, Error *error);
