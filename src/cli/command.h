// From words to a job.
#pragma once

#include "cli/settings.h"

enum { MAX_STEPS = 4096 };

typedef struct {
  const char *text;
} Word;

typedef struct {
  Settings settings;
  const char *topic; // Of --help; may be NULL.
  Job job;           // It has no steps if the command only asks for --help, --version or --info.
  bool pretend;      // The only output is one that --bench added, which is never written.
  Arena arena;
} Command;

// Checks each word. The command borrows their text, and needs command_free even after a failure.
bool parse_command(const Word *words, int count, Command *command, Error *error);
void command_free(Command *command);

const Step *step_named(const char *name); // NULL when unknown.
