// Turns the words of one step into its options.
#pragma once

#include "lang/command.h"
#include "plan/step.h"

// The statement of a step, split into its parts.
typedef struct {
  const Step *step;
  Word word;           // The option's word, for its file and line.
  const char *option;  // Such as "-o".
  const char *main;    // The value after the option; may be NULL.
  bool main_is_filled; // A parameter was substituted into `main`.
  bool is_literal;     // See statement_is_literal.
  const Word *keys;
  int key_count;
  const Settings *settings; // Those of its command, or of its call. They give keys their defaults.
  int inner_clauses;        // As JobStep.inner_steps.
} Clause;

bool clause_has_key(const Clause *clause, const char *name);

// Parses the clause's value and keys into `built`, which is the job's next step.
bool clause_build(const Clause *clause, Command *command, JobStep *built, Error *error);

// If `param` is a path, checks the value's slashes, and resolves an input relative to the recipe
// that contains the word. Any other value is left alone.
bool locate_value(Command *command, const Word *word, const Param *param, const char **value,
                  Error *error);

// Gives a key or a setting its default value.
bool set_default(const Param *param, const Settings *settings, void *options, Error *error);
