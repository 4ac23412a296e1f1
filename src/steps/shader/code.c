#include "steps/shader/code.h"

#include <string.h>

#include "io/text_file.h"
#include "os/path.h"

enum { MAX_CODE_BYTES = 4 << 20, MAX_CODE_FILES = 256 };

typedef struct Including {
  const struct Including *outer;
  char identity[LONGEST_PATH];
} Including;

typedef struct {
  Code *code;
  Arena *arena;
  Buffer once; // The identities of files with #pragma once, each with its zero byte.
  int loads;
} Loader;

// Drivers differ on bytes past ASCII even in comments, so comments never reach them.
static void blank_comments(char *text, size_t size) {
  char open = 0; // '/' or '*' inside a comment, '"' inside a file name.
  bool in_directive = false;
  for (size_t i = 0; i < size; i++) {
    in_directive |= !open && text[i] == '#';
    const bool opens = !open && text[i] == '/' && (text[i + 1] == '/' || text[i + 1] == '*');
    if (opens || (open == '*' && text[i] == '*' && text[i + 1] == '/')) {
      open = (char)(opens ? text[i + 1] : 0);
      text[i++] = ' ';
      text[i] = ' ';
    } else if (text[i] == '\n' && open == '*' && in_directive && i > 0) {
      text[i - 1] = text[i - 1] == '\n' ? '\n' : '\\'; // The directive goes on after the comment.
    } else if (text[i] == '\n') {
      in_directive &= i > 0 && text[i - 1] == '\\';
      open = (char)(open == '*' ? open : 0);
    } else if (open == '/' || open == '*' || !text[i]) {
      text[i] = ' ';
    } else if (text[i] == '"') {
      open = (char)(open ? 0 : '"');
    }
  }
}

static bool load_file(Loader *loader, const char *path, const Including *outer, Error *error);

static bool include(Loader *loader, const char *from, const char *rest, const Including *outer,
                    Error *error) {
  rest += strspn(rest, " \t");
  const size_t length = *rest == '"' ? strcspn(rest + 1, "\"\n") : 0;
  if (length == 0 || rest[1 + length] != '"')
    return fail(error, "write #include \"file\"");
  const char *name = arena_text(loader->arena, rest + 1, length);
  char path[LONGEST_PATH];
  if (name && !path_beside(path, from, name))
    return fail(error, "the name of the included file is too long");
  const char *kept = name ? arena_text(loader->arena, path, strlen(path)) : NULL;
  return kept ? load_file(loader, kept, outer, error) : fail_memory(error);
}

static bool add_line(Loader *loader, CodeLine line, const char *blanked, size_t length,
                     const Including *including, Error *error) {
  Code *code = loader->code;
  const char *rest = blanked + strspn(blanked, " \t");
  const Token directive = *rest++ == '#' ? next_token(&rest) : (Token){0};
  if (directive.start && rest <= blanked + length) {
    if (token_is(directive, "include"))
      return include(loader, line.file, rest, including, error);
    if (token_is(directive, "version")) {
      code->version = arena_text(loader->arena, rest, strcspn(rest, "\n"));
      return code->version ? true : fail_memory(error);
    }
    if (token_is(directive, "pragma") && token_is(next_token(&rest), "once"))
      return buffer_append(&loader->once, including->identity, strlen(including->identity) + 1,
                           error);
    if (token_is(directive, "line"))
      return true;
  }
  if (code->text.size + length >= MAX_CODE_BYTES)
    return fail(error, "a shader has at most %d MiB, with all that it includes",
                MAX_CODE_BYTES >> 20);
  if (!buffer_append(&code->text, blanked, length, error) ||
      !buffer_append(&code->text, "\n", 1, error))
    return false;
  return buffer_append(&code->lines, &line, sizeof line, error);
}

static bool add_lines(Loader *loader, const char *path, Buffer *text, const Including *including,
                      Error *error) {
  const char *written = arena_text(loader->arena, (const char *)text->data, text->size);
  if (!written)
    return fail_memory(error);
  char *blanked = (char *)text->data;
  blank_comments(blanked, text->size);
  int number = 1;
  for (size_t at = 0; at < text->size; number++) {
    const size_t length = strcspn(blanked + at, "\n");
    if (!add_line(loader, (CodeLine){path, number, written + at}, blanked + at, length, including,
                  error))
      return blame(error, "%s:%d", path, number);
    at += length + 1;
  }
  return true;
}

static bool load_file(Loader *loader, const char *path, const Including *outer, Error *error) {
  Including including = {.outer = outer};
  path_identity(path, including.identity);
  for (size_t at = 0; at < loader->once.size;
       at += strlen((const char *)loader->once.data + at) + 1)
    if (strcmp((const char *)loader->once.data + at, including.identity) == 0)
      return true;
  for (; outer; outer = outer->outer)
    if (strcmp(outer->identity, including.identity) == 0)
      return fail(error, "%s includes itself", path);
  if (++loader->loads > MAX_CODE_FILES)
    return fail(error, "a shader includes at most %d files", MAX_CODE_FILES);
  if (!buffer_append(&loader->code->files, &path, sizeof path, error))
    return false;
  Buffer text = {0};
  bool good = read_text_file(path, MAX_CODE_BYTES, &text, error);
  if (good)
    good = add_lines(loader, path, &text, &including, error);
  buffer_free(&text);
  return good;
}

bool code_load(Code *code, const char *path, Arena *arena, Error *error) {
  if (!buffer_append(&code->text, NULL, 0, error))
    return false;
  Loader loader = {.code = code, .arena = arena};
  const bool good = load_file(&loader, path, NULL, error);
  buffer_free(&loader.once);
  return good;
}

void code_free(Code *code) {
  buffer_free(&code->text);
  buffer_free(&code->lines);
  buffer_free(&code->files);
}
