// --watch: runs a command again whenever a file that it read has changed.
#pragma once

#include "cli/console.h"
#include "lang/command.h"

// Set every field but `watched`.
typedef struct {
  Console *console;
  const Word *words; // Each run parses the words again, since their recipes may have changed.
  int word_count;
  bool quiet;        // From the last command that parsed.
  WatchList watched; // The files that the latest run read.
} Watch;

// Refuses a command that is invalid whatever its input images hold, since no edit could fix it. A
// command that reads a recipe, a batch or a shader always passes.
bool watch_check_job(const Command *command, Error *error);

// Returns when the window closes, when there is neither a window nor a file to watch, or on an
// error that editing a file cannot fix.
bool watch_run(Watch *watch, Error *error);

// --show: watch_run with a window. Call it on the main thread.
bool show_run(Watch *watch, Error *error);
