// --param and --sweep give names to values, and {NAME} in a word stands for one.
#pragma once

#include "base/text.h"
#include "lang/words.h"

typedef struct Parameter {
  struct Parameter *next;
  const char *name;
  Word value;
  const char *key;                // The NAME=VALUE after its recipe that set it; may be NULL.
  const char *noted_in;           // The text of the last word whose keys it joined.
  const char *help;               // May be NULL.
  bool fills_folder, fills_other; // Whether it has gone into --out-dir, and into anything else.
} Parameter;

// Adds a copy to the end of the list.
bool parameter_add(Parameter **list, Parameter parameter, Arena *arena, Error *error);

// NULL when the list has none of that name.
Parameter *parameter_named(Parameter *list, const char *name, size_t length);

bool parameter_check_name(const char *name, Error *error);

// Such as "wear, rows", and "wear=0.5 rows=12".
Line parameter_names(const Parameter *list);
Line parameter_values(const Parameter *list);

// The parameters that some words can see.
typedef struct {
  Parameter *declared, *swept; // The first hide the second.
  Arena *arena;
  size_t *bytes; // Of all the words that the command has filled in.
} Scope;

// Replaces each {NAME} of the scope, and each formula of those such as {2 * NAME}, once: a value's
// own braces stay. So do all others.
bool parameters_fill(Scope scope, bool is_folder, Word *word, Error *error);
