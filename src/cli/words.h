// Splits the text of a recipe or a batch into words. No shell is involved: there are quotes,
// comments and continued lines, and nothing is expanded.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

enum { MAX_WORDS = 1 << 16 }; // Of one command, with all its recipes.

typedef struct {
  const char *text;
  const char *recipe; // The file that it came from; NULL for the command itself.
  int line;
} Word;

typedef struct {
  const char *name;       // For messages.
  const char *next, *end; // A zero byte follows the end.
  int line;               // That `next` is on, from 1.
} Scanner;

static inline Scanner scan(const char *name, const Buffer *text) {
  return (Scanner){name, (const char *)text->data, (const char *)text->data + text->size, 1};
}

// Appends the Words of one line and its continuations, which may be none. The arena owns their
// text.
bool scan_line(Scanner *scanner, Arena *arena, Buffer *words, Error *error);

// Says what a word processor did to the word; NULL if nothing.
const char *typographic_fault(const char *word);

// Puts the word's file and line before the message, if it has them. Always false.
bool blame_origin(const Word *word, Error *error);
