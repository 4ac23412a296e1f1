// --watch: runs a command again whenever a file that it read has changed.
#pragma once

#include "cli/console.h"
#include "lang/command.h"
#include "window/mailbox.h"

// `first` is the command as it was first parsed, well or not. This returns when the mailbox is
// closed, when no file is left to watch and there is no mailbox, or with a fault that no save could
// mend. The mailbox may be NULL.
bool watch_run(Console *console, const Command *first, Mailbox *mailbox, Error *error);
