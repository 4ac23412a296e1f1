#include "steps/shader/code.h"

#include <stdio.h>
#include <string.h>

#include "io/text_file.h"
#include "os/path.h"
#include "steps/shader/guards.h"

enum { MAX_CODE_BYTES = 4 << 20, MAX_CODE_FILES = 256, MAX_NESTING = 256 };

// A file is scanned each time that it is included, even if its guard excludes all of it.
enum { MOST_BYTES_WALKED = 64 << 20, BYTES_FOR_AN_INCLUDE = 1024 };

enum { LONGEST_CHAIN = 600 }; // Limits the chain of includes in a message, so the cause still fits.

// The files that are being walked, from the innermost out.
typedef struct Including {
  const struct Including *outer;
  SourceFile *file;
  int depth, macros; // `macros` counts those known to be defined at the file's start.
} Including;

typedef struct {
  Code *code;
  CodeLoader *loader;
  Guards guards;
} Walk;

// Replaces comments with spaces, because drivers differ on non-ASCII bytes even in comments.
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

static bool take_text(Arena *arena, const char *text, size_t size, SourceFile *file, Error *error) {
  char *blanked = arena_text(arena, text, size);
  file->written = arena_text(arena, text, size);
  if (!blanked || !file->written)
    return fail_memory(error);
  blank_comments(blanked, size);
  file->blanked = blanked;
  file->size = size;
  return true;
}

SourceFile *code_read_file(CodeLoader *loader, const char *path, Error *error) {
  // The path is watched even if it is another name for a file that has been read.
  if (!watch_list_add(loader->storage->watched, path, error))
    return NULL;
  char identity[LONGEST_PATH];
  storage_identity(loader->storage, path, identity);
  SourceFile **link = &loader->files;
  size_t bytes = 0;
  int count = 0;
  for (; *link; link = &(*link)->next, count++) {
    if (strcmp((*link)->identity, identity) == 0)
      return *link;
    bytes += (*link)->size;
  }
  if (count == MAX_CODE_FILES || bytes > 2 * (size_t)MAX_CODE_BYTES) {
    (void)fail(error, "a shader includes at most %d files, and has at most %d MiB", MAX_CODE_FILES,
               MAX_CODE_BYTES >> 20);
    return NULL;
  }
  const SourceFile named = {.path = arena_string(loader->arena, path),
                            .identity = arena_string(loader->arena, identity)};
  *link = named.path && named.identity ? arena_copy(loader->arena, &named, sizeof named) : NULL;
  Buffer text = {0};
  bool good = *link ? read_text_file(loader->storage, path, MAX_CODE_BYTES, &text, error)
                    : fail_memory(error);
  if (good)
    good = take_text(loader->arena, (const char *)text.data, text.size, *link, error);
  buffer_free(&text);
  return good ? *link : NULL;
}

// ---- Includes ----

static bool walk_file(Walk *walk, SourceFile *file, const Including *outer, Error *error);

// If `path` is missing, tries the include folder. If that fails too, `path` stays as it is, so that
// the error names it.
static bool locate(const CodeLoader *loader, const char *name, char path[LONGEST_PATH],
                   Error *error) {
  char other[LONGEST_PATH];
  if (!watch_list_add(loader->storage->watched, path, error))
    return false;
  if (!loader->folder || storage_has(loader->storage, path) ||
      snprintf(other, sizeof other, "%s/%s", loader->folder, name) >= LONGEST_PATH)
    return true;
  if (!watch_list_add(loader->storage->watched, other, error))
    return false;
  if (storage_has(loader->storage, other))
    memcpy(path, other, sizeof other);
  return true;
}

static bool include(Walk *walk, const char *rest, const Including *outer, Error *error) {
  rest += strspn(rest, " \t");
  const size_t length = *rest == '"' ? strcspn(rest + 1, "\"\n") : 0;
  if (length == 0 || rest[1 + length] != '"')
    return fail(error, "write #include \"file\"");
  char name[LONGEST_PATH], path[LONGEST_PATH];
  if (snprintf(name, sizeof name, "%.*s", (int)length, rest + 1) >= LONGEST_PATH ||
      !path_beside(path, outer->file->path, name))
    return fail(error, "the name of the included file is too long");
  if (!locate(walk->loader, name, path, error))
    return false;
  SourceFile *file = code_read_file(walk->loader, path, error);
  if (!file)
    return false;
  if (file->once_in == walk->code)
    return true;
  // A file may include itself if a macro has been defined since, because a guard may then end the
  // recursion.
  for (const Including *each = outer; each; each = each->outer)
    if (each->file == file && each->macros == guards_count(&walk->guards))
      return fail(error, "%s includes itself", path);
  if (outer->depth == MAX_NESTING)
    return fail(error, "includes are nested at most %d deep", MAX_NESTING);
  return walk_file(walk, file, outer, error);
}

static bool is_continued(const Code *code) {
  return code->text.size >= 2 && code->text.data[code->text.size - 2] == '\\';
}

static bool keep_line(Code *code, CodeLine line, const char *blanked, size_t length, Error *error) {
  if (code->lines.size > 0 && strspn(blanked, " \t") == length && !is_continued(code))
    return true;
  if (code->text.size + length >= MAX_CODE_BYTES)
    return fail(error, "a shader has at most %d MiB, with all that it includes",
                MAX_CODE_BYTES >> 20);
  if (!buffer_append(&code->text, blanked, length, error) ||
      !buffer_append(&code->text, "\n", 1, error))
    return false;
  return buffer_append(&code->lines, &line, sizeof line, error);
}

static bool walk_line(Walk *walk, CodeLine line, const char *blanked, size_t length,
                      const Including *including, Error *error) {
  Code *code = walk->code;
  const char *rest = blanked + strspn(blanked, " \t");
  const bool is_directive = *rest++ == '#' && rest + strspn(rest, " \t") < blanked + length;
  bool is_needed = true;
  if (!guards_follow(&walk->guards, is_directive && !is_continued(code) ? rest : NULL, &is_needed,
                     error))
    return false;
  if (!is_needed)
    return true;
  const Token directive = is_directive ? next_token(&rest) : (Token){.start = ""};
  if (token_is(directive, "include"))
    return include(walk, rest, including, error);
  if (token_is(directive, "version")) {
    code->version = arena_text(walk->loader->arena, rest, strcspn(rest, "\n"));
    return code->version ? true : fail_memory(error);
  }
  if (token_is(directive, "pragma") && token_is(next_token(&rest), "once")) {
    including->file->once_in = code;
    return true;
  }
  return token_is(directive, "line") ? true : keep_line(code, line, blanked, length, error);
}

static bool walk_file(Walk *walk, SourceFile *file, const Including *outer, Error *error) {
  const Including including = {outer, file, outer ? outer->depth + 1 : 1,
                               guards_count(&walk->guards)};
  walk->loader->bytes_walked += (int64_t)file->size + BYTES_FOR_AN_INCLUDE;
  if (walk->loader->bytes_walked > MOST_BYTES_WALKED)
    return fail(
        error,
        "its files include each other too often; put their #include lines inside their guards");
  int number = 1;
  for (size_t at = 0; at < file->size; number++) {
    const size_t length = strcspn(file->blanked + at, "\n");
    const CodeLine line = {file->path, number, file->written + at};
    if (!walk_line(walk, line, file->blanked + at, length, &including, error))
      return strlen(error->message) < LONGEST_CHAIN ? blame(error, "%s:%d", file->path, number)
                                                    : false;
    at += length + 1;
  }
  return true;
}

bool code_add_file(Code *code, CodeLoader *loader, SourceFile *file, Error *error) {
  if (!buffer_append(&code->text, NULL, 0, error))
    return false;
  code->name = file->path;
  Walk walk = {code, loader};
  const bool good = walk_file(&walk, file, NULL, error);
  guards_free(&walk.guards);
  return good;
}

bool code_add_text(Code *code, CodeLoader *loader, const char *name, const char *text,
                   Error *error) {
  Buffer tidied = {0};
  SourceFile file = {.path = name};
  bool good = buffer_append(&tidied, text, strlen(text), error);
  if (good) {
    text_tidy(&tidied);
    good = take_text(loader->arena, (const char *)tidied.data, tidied.size, &file, error);
  }
  buffer_free(&tidied);
  return good ? code_add_file(code, loader, &file, error) : false;
}

const CodeLine *code_line_at(const Code *code, const char *place) {
  const CodeLine *line = (const CodeLine *)code->lines.data;
  for (const char *next = (const char *)code->text.data; next < place; next++)
    line += *next == '\n';
  return line;
}

void code_free(Code *code) {
  buffer_free(&code->text);
  buffer_free(&code->lines);
}
