// Splits the text of a recipe or a batch into words. No shell is involved: there are quotes,
// comments and continued lines, and nothing is expanded here.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

enum { MAX_WORDS = 1 << 16 }; // Of one command, with all its recipes.

typedef struct Word {
  const char *text;
  const char *recipe; // The file that it came from; NULL for the command itself.
  int line;
  // These may be NULL.
  const char *typed;        // Its text before parameters were filled in.
  const struct Word *giver; // Where the parameter that starts its value was given.
  const char *keys;     // The keys of its recipe that went into it, unless they show as its value.
  const char *declared; // For a key after a recipe that has parameters: their names.
} Word;

// What says whether it is an option, a key or a value. A parameter's value never changes that.
static inline const char *word_typed(const Word *word) {
  return word->typed ? word->typed : word->text;
}

// The recipe that a file which it names lies beside; may be NULL.
static inline const char *word_home(const Word *word) {
  return word->giver ? word_home(word->giver) : word->recipe;
}

typedef struct {
  const char *name;       // For messages.
  const char *next, *end; // A zero byte follows the end.
  int line;               // That `next` is on, from 1.
} Scanner;

static inline Scanner scan(const char *name, const Buffer *text) {
  return (Scanner){name, (const char *)text->data, (const char *)text->data + text->size, 1};
}

static inline int word_count(const Buffer *words) {
  return (int)(words->size / sizeof(Word));
}

// Appends the Words of one line and its continuations, which may be none. The arena owns their
// text.
bool scan_line(Scanner *scanner, Arena *arena, Buffer *words, Error *error);

// Likewise for all the lines of a text.
bool scan_text(const char *name, const Buffer *text, Arena *arena, Buffer *words, Error *error);

// Says what a word processor did to the word; NULL if nothing.
const char *typographic_fault(const char *word);

// Puts the word's file and line before the message, if it has them. Always false.
bool blame_origin(const Word *word, Error *error);

// Like `refuse`, followed by blame_origin.
#define refuse_at(word, error, ...) ((void)refuse(error, __VA_ARGS__), blame_origin(word, error))
