#include "lang/recipe_file.h"

#include <string.h>

#include "io/names.h"
#include "io/text_file.h"
#include "lang/option.h"
#include "os/text.h"

enum { MAX_RECIPE_BYTES = 1 << 20 };

bool has_recipe_extension(const char *path) {
  const char *extension = strrchr(path, '.');
  return extension && text_equals_ignoring_case(extension, ".recipe");
}

static const char *locate_input(const Storage *storage, const Word *word, const char *name,
                                Arena *arena, Error *error) {
  char path[LONGEST_PATH];
  const char *home = word_home(word);
  if (!home || !*name || path_is_stdin(name) || storage_is_stream(storage, home))
    return name;
  bool fits = path_beside(path, home, name);
  if (fits && name_has_only_seed(name) && !storage_has(storage, path)) {
    char folder[2 * LONGEST_PATH]; // Braces in the folder's name must not be read as placeholders.
    fits = path_beside(path, home, "");
    escape_braces(folder, path);
    fits = fits && path_beside(path, folder, name);
  }
  if (!fits) {
    (void)refuse(error, "%s: %s", name, system_message());
    return NULL;
  }
  const char *kept = arena_string(arena, path);
  if (!kept)
    (void)fail_memory(error);
  return kept;
}

bool warn_at_word(const Word *word, Error *warning, Notice **notices, Arena *arena, Error *error) {
  (void)blame_origin(word, warning);
  return notice_add(notices, arena, NOTICE_WARNING, warning->message) ? true : fail_memory(error);
}

const char *locate_file(const Storage *storage, const Word *word, const char *name, bool is_input,
                        Notice **notices, Arena *arena, Error *error) {
  const char *path = is_input ? locate_input(storage, word, name, arena, error) : name;
  if (!path || strchr(PATH_SEPARATORS, '\\') || !strchr(path, '\\') ||
      (is_input && storage_has(storage, path)))
    return path;
  Error warning;
  error_set(&warning, STATUS_DONE,
            "%s: on this system a \\ is part of a file's name; separate folders with /", path);
  return warn_at_word(word, &warning, notices, arena, error) ? path : NULL;
}

static bool scan_recipe(const Storage *storage, const char *path, Arena *arena, Buffer *words,
                        Error *error) {
  Buffer text = {0};
  const bool good = read_text_file(storage, path, MAX_RECIPE_BYTES, &text, error) &&
                    scan_text(path, &text, arena, words, error);
  for (int i = 0; i < word_count(words); i++)
    ((Word *)words->data)[i].recipe = path;
  buffer_free(&text);
  return good;
}

const ReadRecipe *read_recipe(Script *script, const char *path, Error *error) {
  for (const ReadRecipe *known = script->recipes; known; known = known->next)
    if (strcmp(known->path, path) == 0)
      return known;
  Arena *arena = &script->arena;
  ReadRecipe *recipe =
      arena_copy(arena, &(ReadRecipe){script->recipes, arena_string(arena, path)}, sizeof *recipe);
  Buffer words = {0};
  const bool good =
      (recipe && recipe->path ? true : fail_memory(error)) &&
      scan_recipe(script->storage, recipe->path, arena, &words, error) &&
      program_parse((const Word *)words.data, word_count(&words), arena, &recipe->program, error);
  buffer_free(&words);
  return good ? script->recipes = recipe : NULL;
}

bool looks_like_recipe(const Storage *storage, const char *path) {
  Arena arena = {0};
  Buffer words = {0};
  if (!storage_is_stream(storage, path))
    (void)scan_recipe(storage, path, &arena, &words, &(Error){0});
  const bool looks = words.size > 0 && word_is_option(((const Word *)words.data)->text);
  buffer_free(&words);
  arena_free(&arena);
  return looks;
}
