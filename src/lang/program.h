// The syntax of a command or a recipe. Words are grouped into statements only once, before any
// parameter has a value.
#pragma once

#include "lang/settings.h"
#include "lang/words.h"
#include "plan/step.h"

// An option, followed by its value and keys. The first statement of a program may lack the option.
typedef struct {
  const Word *words;
  int count;
  // What the option names. Both are NULL if it is unknown, or is spelt with a parameter.
  const Step *step;
  const Setting *setting;
  int inner_statements; // In an expansion, for a --call: how many that follow are its recipe's.
} Statement;

typedef struct {
  const Statement *statements;
  int count;
} Program;

// The program borrows the words, and the arena owns its statements. Any list of words is a program,
// so this fails only for lack of memory. Faults are found when a variant is built.
bool program_parse(const Word *words, int count, Arena *arena, Program *program, Error *error);

// Starts a statement of one word, and looks up the option that the word names.
Statement statement_start(const Word *option);

// Whether the statement's option is the setting of that name.
bool statement_sets(const Statement *statement, const char *name);

// The value of a --call, --recipe, --param or --sweep: the next word, or what follows the option's
// "=". Its text is empty if there is no value. `rest` is set to the word after the value.
Word statement_value(const Statement *statement, const Word **rest);

// The parameter that `word` would set if it were word number `index` of the statement; else NULL.
const Param *statement_param(const Statement *statement, int index, const Word *word);

// Whether the user typed the whole statement, so that no recipe or parameter contributed to it.
bool statement_is_literal(const Statement *statement);
