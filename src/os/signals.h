// How the command ends on a signal, such as Ctrl-C, or a crash. The library uses none of this.
#pragma once

#include "base/error.h"

// Call this once, before any other thread exists. A fatal signal then removes the temporary files,
// calls `before_end` on another thread, and ends the process. A closed pipe or a file size limit
// makes write() fail instead of raising a signal.
bool signals_start(void (*before_end)(void), Error *error);

// Drivers crash when they run out of memory or threads. After this call, a crash cleans up as a
// signal does, and exits with a message and 1.
void signals_catch_crashes(void);
#define CRASH_MESSAGE                                                                              \
  "gpunoise: crashed (%s) while using OpenGL, whose driver may have run out of memory or "         \
  "threads; --backend cpu needs no driver\n"

// Safe after a failed start.
void signals_stop(void);
