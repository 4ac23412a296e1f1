// From words to a job.
#pragma once

#include "lang/recipe.h"
#include "lang/settings.h"

enum { MAX_STEPS = 4096 };

// One variant of what was typed.
typedef struct Command {
  Settings settings;
  const char *topic;    // Of --help; may be NULL.
  Job job;              // It has no steps if the command is a --batch, --help, --version or --info.
  bool only_timed;      // It is a --bench with no file to write.
  const char **recipes; // The files of them all.
  int recipe_count;
  Notice *notices;                   // Even after a failure.
  const Parameter *swept, *declared; // As an Expansion's.
  const struct Command *outer;       // The --batch that it is a line of; may be NULL.
  Script *script;                    // The first variant owns it.
  int64_t variant;
  const Storage *storage; // Where the files that it names are.
  Arena arena;
} Command;

// Checks each word, and gives the first variant. `outer` gives defaults and sweeps, and may be
// NULL. The command must be zeroed but for its arena and `storage`. It borrows the words, and
// needs command_free even after a failure.
bool parse_command(const Word *words, int count, const Command *outer, Command *command,
                   Error *error);

static inline int64_t command_variants(const Command *command) {
  return variant_count(&command->script->variations);
}

// Gives `first` itself for variant 0, and NULL on failure. Any other is parsed into `storage`,
// which must be zeroed, borrows from `first`, and needs command_free even after a failure.
const Command *command_variant(const Command *first, int64_t variant, Command *storage,
                               Error *error);

// Puts the values of its sweeps before the message. Always false.
bool blame_variant(const Command *command, Error *error);

void command_free(Command *command);
