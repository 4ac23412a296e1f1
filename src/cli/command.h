// From words to a job.
#pragma once

#include "base/notice.h"
#include "cli/settings.h"
#include "cli/words.h"

enum { MAX_STEPS = 4096 };

typedef struct {
  Settings settings;
  const char *topic;    // Of --help; may be NULL.
  Job job;              // It has no steps if the command is a --batch, --help, --version or --info.
  bool only_timed;      // It is a --bench with no file to write.
  const char **recipes; // The files of them all.
  int recipe_count;
  Notice *notices; // Even after a failure.
  Arena arena;
} Command;

// Checks each word, starting from `defaults` if those are given. The command must be zeroed but for
// its arena. It borrows the words' text, and needs command_free even after a failure.
bool parse_command(const Word *words, int count, const Settings *defaults, Command *command,
                   Error *error);
void command_free(Command *command);
