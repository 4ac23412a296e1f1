// --watch: runs a command again whenever a file that it read has changed.
#pragma once

#include "cli/console.h"
#include "lang/command.h"
#include "window/mailbox.h"

// The typed words, which each run parses again because it reads their recipes again.
typedef struct {
  const Word *words;
  int word_count;
  bool quiet;
} WatchedCommand;

// Refuses a command that is wrong whatever its input images hold, since no save could mend that.
bool watch_check_job(const Command *command, Error *error);

// Returns when the mailbox is closed, when there is neither a mailbox nor a file to watch, or with
// a fault that no save could mend. The mailbox may be NULL.
bool watch_run(Console *console, const WatchedCommand *command, Mailbox *mailbox, Error *error);
