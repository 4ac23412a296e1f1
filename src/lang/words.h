// Splits the text of a recipe or a batch into words. No shell is involved: there are quotes,
// comments and continued lines, and nothing is expanded here.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

enum { MAX_WORDS = 1 << 16 }; // In one command, including all its recipes.

typedef struct Word {
  const char *text;
  const char *recipe; // The file that it came from; NULL for the command itself.
  int line;
  // These may be NULL.
  const char *typed; // The original text, if parameters were substituted into it.
  // If the word's value starts with a parameter: the word that gave that parameter its value.
  const struct Word *value_source;
  // For messages: the recipe's NAME=VALUE keys that were substituted into the word, except one that
  // makes up its whole value.
  const char *keys;
  const char *declared; // For a key after --recipe FILE: the names of that recipe's parameters.
  // In a called recipe: the word after the --call, which has the next link of the chain.
  const struct Word *caller;
  bool may_be_definition; // A NAME=VALUE that starts a line of a recipe, and was read as a key.
} Word;

// The text that decides whether a word is an option, a key or a value. It is the text before
// substitution, so that a parameter's value cannot add options or keys.
static inline const char *word_typed(const Word *word) {
  return word->typed ? word->typed : word->text;
}

// The recipe that a file name in this word is relative to, or NULL for the working folder.
static inline const char *word_home(const Word *word) {
  return word->value_source ? word_home(word->value_source) : word->recipe;
}

typedef struct {
  const char *name;       // For messages.
  const char *next, *end; // A zero byte follows the end.
  int line;               // The line number of `next`, from 1.
} Scanner;

static inline Scanner scan(const char *name, const Buffer *text) {
  return (Scanner){name, (const char *)text->data, (const char *)text->data + text->size, 1};
}

static inline int word_count(const Buffer *words) {
  return (int)(words->size / sizeof(Word));
}

// Appends the Words, if any, of one line and its continuations. The arena owns their text.
bool scan_line(Scanner *scanner, Arena *arena, Buffer *words, Error *error);

// The start of a text such as "NAME = VALUE". None of its parts is terminated.
typedef struct {
  const char *name, *name_end, *equals, *value;
} Equation;

// There may be spaces before the name and around the =, but no second =.
bool find_equation(const char *text, Equation *equation);

// Appends the rest of a line and its continuations as one Word, in which quotes and spaces mean
// nothing. A comment starts at a # that a space follows, so that colours survive.
bool scan_formula(Scanner *scanner, Arena *arena, Buffer *words, Error *error);

// If the word has smart quotes or typographic dashes, returns an error message, and otherwise NULL.
const char *typographic_fault(const char *word);

// Prefixes the message with the word's file and line, if it has them, and with the calls that led
// there. Always returns false.
bool blame_origin(const Word *word, Error *error);

// Like `refuse`, followed by blame_origin.
#define refuse_at(word, error, ...) ((void)refuse(error, __VA_ARGS__), blame_origin(word, error))
