// A user's GLSL, with its #include lines resolved, and what can be told from its words alone.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"
#include "io/storage.h"

typedef struct {
  const char *file;
  int number;
  const char *text; // As written; it ends at a newline or a zero byte.
} CodeLine;

// A zeroed one is empty.
typedef struct {
  const char *name;    // Of the file or text that was added last.
  Buffer text;         // Without comments, blank lines, #version and #line.
  Buffer lines;        // Of CodeLine, for each line of the text.
  const char *version; // What followed #version; may be NULL.
} Code;

// A file of a shader. Each is read once, however often it is included.
typedef struct SourceFile {
  struct SourceFile *next;
  const char *path, *identity;
  const char *written, *blanked; // Its text with and without its comments; NULL if it was not read.
  size_t size;
  const Code *once_in; // The code that has met its #pragma once.
} SourceFile;

// Set the first three, and zero the rest. The arena owns the files, and the lines' text.
typedef struct {
  Arena *arena;
  const char *folder; // For what is not beside the file that includes it; may be NULL.
  const Storage *storage;
  SourceFile *files; // In the order in which they were met.
  int64_t bytes_walked;
} CodeLoader;

// NULL on failure.
SourceFile *code_read_file(CodeLoader *loader, const char *path, Error *error);

// Each adds to the code, which needs code_free even after a failure. `name` stands for the text in
// messages, and includes are found beside it.
bool code_add_file(Code *code, CodeLoader *loader, SourceFile *file, Error *error);
bool code_add_text(Code *code, CodeLoader *loader, const char *name, const char *text,
                   Error *error);
void code_free(Code *code);

// The line that has that place in the code's text.
const CodeLine *code_line_at(const Code *code, const char *place);

// A word, a number or one mark; empty at the end of the text.
typedef struct {
  const char *start;
  size_t length;
} Token;

Token next_token(const char **text);
bool token_is(Token token, const char *word);

bool code_mentions(const Code *code, const char *word);

bool code_calls(const Code *code, const char *word);

// Whether the word is a macro whose text has the word again.
bool code_defines_by_itself(const Code *code, const char *word);

// Whether an #if, #ifdef, #ifndef or #elif has the word.
bool code_tests(const Code *code, const char *word);

// Whether the word is declared or defined outside any function.
bool code_declares(const Code *code, const char *word);

// Walks the names in `uniform` declarations. Start with `next` at the text and the rest zeroed.
typedef struct {
  const char *next;
  Token type, name;
} UniformWalk;

bool next_uniform(UniformWalk *walk);
bool code_has_uniform(const Code *code, const char *name);
