// Turns a command's words into jobs: one for each variant.
#pragma once

#include "lang/expand.h"
#include "lang/settings.h"

// One variant of a command.
typedef struct Command {
  Expansion expansion;
  Settings settings;
  const char *topic;       // The word after --help or --list; may be NULL.
  const char **identified; // The files of --identify.
  int identified_count;
  uint64_t words_hash;   // With --update or --batch: of the words that decide its files' contents.
  Job job;               // Has no steps with --batch, or if runs_no_job is true.
  bool only_timed;       // The command is a --bench with no file to write.
  bool fault_is_literal; // After a failure: editing a recipe cannot fix the error.
  const struct Command *outer; // For a line of a batch, the --batch command; else NULL.
  Script *script;              // Variant 0 owns it.
  int64_t variant;
  const Storage *storage; // Where the command's files are.
  Arena arena;
} Command;

// Parses the words, and builds variant 0. `outer` gives defaults and sweeps, and may be NULL. The
// command must be zeroed, apart from its arena and `storage`. It borrows the words, and needs
// command_free even after a failure.
bool parse_command(const Word *words, int count, const Command *outer, Command *command,
                   Error *error);

static inline int64_t command_variants(const Command *command) {
  return variant_count(&command->script->variations);
}

// Returns `first` itself for variant 0, and NULL on failure. Any other variant is built in `built`,
// which must be zeroed, borrows from `first`, and needs command_free even after a failure.
const Command *command_variant(const Command *first, int64_t variant, Command *built, Error *error);

// Prefixes the message with the variant's swept values. Always returns false.
bool blame_variant(const Command *command, Error *error);

void command_free(Command *command);
