#include "cli/recipe.h"

#include <errno.h>
#include <string.h>

#include "cli/option.h"
#include "io/text_file.h"

enum { MAX_RECIPE_BYTES = 1 << 20, MAX_RECIPES = 1024, MAX_NESTING = 32 };

// The recipes that are being read, from the innermost out.
typedef struct Including {
  const struct Including *outer;
  int depth;
  char identity[LONGEST_PATH];
} Including;

const char *locate_input(const Word *word, const char *name, Arena *arena, Error *error) {
  char path[LONGEST_PATH];
  if (!word->recipe || !*name || strcmp(name, "-") == 0 || path_is_stream(word->recipe))
    return name;
  if (!path_beside(path, word->recipe, name)) {
    (void)refuse(error, "%s: %s", name, strerror(errno));
    return NULL;
  }
  const char *kept = arena_string(arena, path);
  if (!kept)
    (void)fail_memory(error);
  return kept;
}

static bool warn(const Word *word, Error *warning, Notice **notices, Arena *arena, Error *error) {
  (void)blame_origin(word, warning);
  return notice_add(notices, arena, NOTICE_WARNING, warning->message) ? true : fail_memory(error);
}

bool check_slashes(const Word *word, const char *path, bool is_input, Notice **notices,
                   Arena *arena, Error *error) {
  if (!strchr(path, '\\') || (is_input && path_exists(path)))
    return true;
  Error warning;
  error_set(&warning, STATUS_DONE,
            "%s: on this system a \\ is part of a file's name; separate folders with /", path);
  return warn(word, &warning, notices, arena, error);
}

static bool expand(const Word *words, int count, const Including *outer, Arena *arena,
                   Expansion *expansion, Error *error);

static bool read_recipe(const char *path, Arena *arena, Buffer *words, Error *error) {
  Buffer text = {0};
  bool good = read_text_file(path, MAX_RECIPE_BYTES, &text, error);
  if (good)
    for (Scanner scanner = scan(path, &text); good && scanner.next < scanner.end;)
      good = scan_line(&scanner, arena, words, error);
  for (size_t i = 0; i < words->size / sizeof(Word); i++)
    ((Word *)words->data)[i].recipe = path;
  buffer_free(&text);
  return good;
}

static bool may_include(const Including *inner, const char *path, const Expansion *expansion,
                        Error *error) {
  for (const Including *outer = inner->outer; outer; outer = outer->outer)
    if (strcmp(outer->identity, inner->identity) == 0)
      return refuse(error, "--recipe %s: the recipe includes itself", path);
  if (inner->depth > MAX_NESTING || expansion->files.size / sizeof path >= MAX_RECIPES)
    return refuse(error, "--recipe %s: a command reads at most %d recipes, nested %d deep", path,
                  MAX_RECIPES, MAX_NESTING);
  return true;
}

static bool include(const Word *word, const char *name, const Including *outer, Arena *arena,
                    Expansion *expansion, Error *error) {
  if (!name || !*name) {
    error_set(error, STATUS_USAGE, "--recipe needs a value: a file name");
    return blame_origin(word, error);
  }
  const char *path = locate_input(word, name, arena, error);
  if (!path || !check_slashes(word, path, true, &expansion->notices, arena, error))
    return blame_origin(word, error);
  Including inner = {.outer = outer, .depth = outer ? outer->depth + 1 : 1};
  path_identity(path, inner.identity);
  if (!may_include(&inner, path, expansion, error) ||
      !buffer_append(&expansion->files, &path, sizeof path, error))
    return blame_origin(word, error);
  Buffer words = {0};
  bool done = read_recipe(path, arena, &words, error) ? true : blame_origin(word, error);
  if (done && words.size == 0) {
    Error warning;
    error_set(&warning, STATUS_DONE, "--recipe %s: the recipe is empty, or has only comments",
              path);
    done = warn(word, &warning, &expansion->notices, arena, error);
  } else if (done) {
    done = expand((const Word *)words.data, (int)(words.size / sizeof(Word)), &inner, arena,
                  expansion, error);
  }
  buffer_free(&words);
  return done;
}

static bool expand(const Word *words, int count, const Including *outer, Arena *arena,
                   Expansion *expansion, Error *error) {
  static const char option[] = "--recipe=";
  bool is_value = false; // Of the option before it, whatever it looks like.
  for (int i = 0; i < count; i++) {
    const Word *word = &words[i];
    const bool joined = strncmp(word->text, option, sizeof option - 1) == 0;
    if (!is_value && (joined || strcmp(word->text, "--recipe") == 0)) {
      const char *name = joined        ? word->text + sizeof option - 1
                         : ++i < count ? words[i].text
                                       : NULL;
      if (!include(word, name, outer, arena, expansion, error))
        return false;
      continue;
    }
    if (expansion->words.size / sizeof(Word) >= MAX_WORDS) {
      error_set(error, STATUS_USAGE, "a command has at most %d words", MAX_WORDS);
      return blame_origin(word, error);
    }
    if (!buffer_append(&expansion->words, word, sizeof *word, error))
      return false;
    is_value = !is_value && option_takes_any_word(word->text);
  }
  return true;
}

bool expand_recipes(const Word *words, int count, Arena *arena, Expansion *expansion,
                    Error *error) {
  return expand(words, count, NULL, arena, expansion, error);
}
