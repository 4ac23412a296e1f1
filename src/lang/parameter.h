// Parameters are the named values of --param, --sweep and --each, which replace {NAME} in a word.
#pragma once

#include "base/text.h"
#include "lang/words.h"
#include "plan/param.h"

#define PARAMETER_TYPES "number", "color", "choice", "image", "text"
typedef enum { TYPE_NUMBER, TYPE_COLOUR, TYPE_CHOICE, TYPE_IMAGE, TYPE_TEXT } ParameterType;

typedef struct Parameter {
  struct Parameter *next;
  const char *name;
  Word value;
  const char *key;      // The NAME=VALUE after the recipe that set the value; may be NULL.
  const char *noted_in; // The last word that recorded `key`, so that no word records it twice.
  const char *help;     // May be NULL.
  bool used_in_out_dir, used_elsewhere; // Where the value has been substituted.
  bool is_implied;                      // It follows from another, so messages leave it out.
  bool is_of_call;                      // Its recipe was named by --call, and not by --recipe.

  ParameterType type;
  bool is_typed; // The type was declared. Otherwise it is a guess, and refuses no value.
  bool has_range;
  Range range;
  const char *const *choices; // Ends with NULL; or is NULL.
} Parameter;

// Adds a copy to the end of the list.
bool parameter_add(Parameter **list, Parameter parameter, Arena *arena, Error *error);

// NULL when the list has none of that name.
Parameter *parameter_named(Parameter *list, const char *name, size_t length);

bool parameter_check_name(const char *name, Error *error);

// Such as "wear, rows", and "wear=0.5 rows=12".
Line parameter_names(const Parameter *list);
Line parameter_values(const Parameter *list);

// The parameters that a recipe's words can use.
typedef struct {
  Parameter *declared, *swept; // A declared parameter hides a swept one of the same name.
  Arena *arena;
  size_t *bytes;       // The total size of the values that the command has filled in.
  bool is_passed_over; // The word will have no effect, so it does not count as a use.
} Scope;

// Replaces each {NAME}, {NAME:03} and {FORMULA} in the word by its value. Other braces stay, and a
// value's own braces are never expanded. `param` is what the word sets, and may be NULL.
bool parameters_fill(Scope scope, const Param *param, Word *word, Error *error);
