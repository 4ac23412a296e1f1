// --show: a watch whose pictures go to a window.
#pragma once

#include "cli/watch.h"

// As watch_run. It returns when the window is closed.
bool show_run(Console *console, const WatchedCommand *command, Error *error);
