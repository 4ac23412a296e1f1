// Turns the words of one step into its options.
#pragma once

#include "lang/command.h"
#include "plan/step.h"

// The statement of a step, split into its parts.
typedef struct {
  const Step *step;
  Word word;           // The option's word, which says where the step stands.
  const char *option;  // Such as "-o".
  const char *main;    // The value after the option; may be NULL.
  bool main_is_filled; // A parameter gave some of `main`.
  bool is_literal;     // See statement_is_literal.
  const Word *keys;
  int key_count;
} Clause;

bool clause_has_key(const Clause *clause, const char *name);

// Parses the clause's value and keys into `built`, which is the job's next step.
bool clause_build(const Clause *clause, Command *command, JobStep *built, Error *error);

// If the value of a key or a setting names a file: checks the name, and finds an input beside the
// recipe that has the word.
bool locate_value(Command *command, const Word *word, const Param *param, const char **value,
                  Error *error);

// Gives a key or a setting its default value.
bool set_default(const Param *param, const Settings *settings, void *options, Error *error);
