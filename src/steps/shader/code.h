// A user's GLSL with its #include lines resolved, and simple queries on its tokens.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"
#include "io/storage.h"

typedef struct {
  const char *file;
  int number;
  const char *text; // As written; it ends at a newline or a zero byte.
} CodeLine;

// A zeroed Code is empty.
typedef struct {
  const char *name;    // Of the file or text that was added last.
  Buffer text;         // Without comments, blank lines, #version and #line.
  Buffer lines;        // A CodeLine for each line of the text.
  const char *version; // What followed #version; may be NULL.
} Code;

// A file of a shader. Each is read once, however often it is included.
typedef struct SourceFile {
  struct SourceFile *next;
  const char *path, *identity;
  const char *written, *blanked; // With comments, and with comments blanked. NULL if unread.
  size_t size;
  const Code *once_in; // The code in which its #pragma once has been seen.
} SourceFile;

// Set the first three fields, and zero the rest. The arena owns the files and the lines' text.
typedef struct {
  Arena *arena;
  const char *folder; // A second place to look for includes; may be NULL.
  const Storage *storage;
  SourceFile *files; // In the order in which they were first read.
  int64_t bytes_walked;
} CodeLoader;

// Reads a file, or finds it among those already read. Returns NULL on failure.
SourceFile *code_read_file(CodeLoader *loader, const char *path, Error *error);

// Each appends to the code, which needs code_free even after a failure. `name` is the text's file
// name in messages, and includes are looked for beside it.
bool code_add_file(Code *code, CodeLoader *loader, SourceFile *file, Error *error);
bool code_add_text(Code *code, CodeLoader *loader, const char *name, const char *text,
                   Error *error);
void code_free(Code *code);

// Returns the line that contains `place`, which points into the code's text.
const CodeLine *code_line_at(const Code *code, const char *place);

// A word, a number or one punctuation mark. It is empty at the end of the text.
typedef struct {
  const char *start;
  size_t length;
} Token;

Token next_token(const char **text);
bool token_is(Token token, const char *word);

bool code_mentions(const Code *code, const char *word);

bool code_calls(const Code *code, const char *word);

// Whether the word is a macro whose body contains the same word.
bool code_defines_by_itself(const Code *code, const char *word);

// Whether an #if, #ifdef, #ifndef or #elif has the word.
bool code_tests(const Code *code, const char *word);

// Whether the word is declared or defined outside any function.
bool code_declares(const Code *code, const char *word);

// Iterates over the names in `uniform` declarations. Set `next` to the text, and zero the rest.
typedef struct {
  const char *next;
  Token type, name;
} UniformWalk;

bool next_uniform(UniformWalk *walk);
bool code_has_uniform(const Code *code, const char *name);
