// A user's GLSL, with its #include lines resolved, and what can be told from its words alone.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

typedef struct {
  const char *file;
  int number;
  const char *text; // As written; it ends at a newline or a zero byte.
} CodeLine;

// A zeroed one is empty.
typedef struct {
  Buffer text;         // With comments, #version and #line blanked out.
  Buffer lines;        // Of CodeLine, for each line of the text.
  Buffer files;        // Of const char *, the first being the shader's own.
  const char *version; // What followed #version; may be NULL.
} Code;

// The arena owns the names and the lines' text. The code needs code_free even after a failure.
bool code_load(Code *code, const char *path, Arena *arena, Error *error);
void code_free(Code *code);

// A word, a number or one mark; empty at the end of the text.
typedef struct {
  const char *start;
  size_t length;
} Token;

Token next_token(const char **text);
bool token_is(Token token, const char *word);

bool code_mentions(const Code *code, const char *word);

bool code_calls(const Code *code, const char *word);

// Whether the word is declared or defined outside any function.
bool code_declares(const Code *code, const char *word);

// Walks the names in `uniform` declarations. Start with `next` at the text and the rest zeroed.
typedef struct {
  const char *next;
  Token type, name;
} UniformWalk;

bool next_uniform(UniformWalk *walk);
bool code_has_uniform(const Code *code, const char *name);
