// --show: a watch whose pictures go to a window.
#pragma once

#include "lang/command.h"

// As watch_run. It returns when the window is closed.
bool show_run(const Command *first, Guard *guard, Error *error);
