// What expand.c, emit.c and declare.c share while they build an expansion.
#pragma once

#include "lang/expand.h"

// One use of a recipe, by --recipe or --call, with its own parameters. The outermost one is the
// command itself.
typedef struct Inclusion {
  const struct Inclusion *outer;
  int depth;
  int calls;          // How many of the uses around it, and of itself, are calls.
  const Word *caller; // The name of the innermost call; NULL if there is none.
  const char *identity;
  const Word *keys; // The words after the recipe's name. Those of a call have been filled in.
  int key_count;
  Parameter *declared;
  int declared_count;
} Inclusion;

static inline bool is_call(const Inclusion *inclusion) {
  return inclusion->outer && inclusion->calls > inclusion->outer->calls;
}

typedef struct {
  Script *script;
  Arena *arena;
  Expansion *expansion;
  Buffer words, statements, recipes; // The expansion's lists, while they grow.
  bool is_closed;                    // No more words may join the last statement.
  int inclusions, calls;
  size_t filled_bytes;
  Error *error;
} Expander;

static inline int statement_count(const Expander *expander) {
  return (int)(expander->statements.size / sizeof(Statement));
}

static inline Statement *statement_at(const Expander *expander, int index) {
  return (Statement *)expander->statements.data + index;
}

// ---- emit.c: adding words ----

// The parameters that the inclusion's words can use. A called recipe sees no sweep but through its
// own parameters.
Scope scope_of(Expander *expander, const Inclusion *inclusion);

// Substitutes parameters into the word. `param` is what the word sets, and may be NULL.
bool fill_word(Scope scope, const Param *param, Word *word, Error *error);

bool start_statement(Expander *expander, const Step *step, const Setting *setting);

// Both add a word to the last statement. Only emit_word substitutes parameters into it.
bool append_word(Expander *expander, const Inclusion *inclusion, Word word);
bool emit_word(Expander *expander, const Inclusion *inclusion, Word word);

// Emits the statement's words from `rest` on.
bool emit_rest(Expander *expander, const Inclusion *inclusion, const Statement *statement,
               const Word *rest);

// ---- declare.c ----

// Evaluates a --param statement.
bool declare_parameter(Expander *expander, Inclusion *inclusion, const Statement *statement);
