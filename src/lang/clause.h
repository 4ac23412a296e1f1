// From the words of one step to its options.
#pragma once

#include "lang/command.h"
#include "plan/step.h"

// A step, as it was typed.
typedef struct {
  const Step *step;
  Word word;           // Where it stands.
  const char *option;  // Such as "-o".
  const char *main;    // May be NULL.
  bool main_is_filled; // It holds a parameter's value.
  const Word *keys;
  int key_count;
} Clause;

bool clause_has_key(const Clause *clause, const char *name);

// `built` is the next of the command's steps.
bool clause_build(const Clause *clause, Command *command, JobStep *built, Error *error);

// These two serve for settings as well.

// Finds a file that is to be read beside the recipe of its word, and checks any file's name.
bool locate_value(Command *command, const Word *word, const Param *param, const char **value,
                  Error *error);

bool set_default(const Param *param, const Settings *settings, void *options, Error *error);
