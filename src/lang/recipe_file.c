#include "lang/recipe_file.h"

#include <string.h>

#include "base/utf8.h"
#include "io/names.h"
#include "io/text_file.h"
#include "lang/library.h"
#include "lang/lines.h"
#include "lang/option.h"
#include "lang/recipe_search.h"

enum { MAX_RECIPE_BYTES = 1 << 20 };

// ---- The files that a recipe names ----

static const char *locate_input(const Storage *storage, const Word *word, const char *name,
                                Arena *arena, Error *error) {
  char path[LONGEST_PATH];
  const char *home = input_home(storage, word);
  if (!home || !*name || path_is_stdin(name))
    return name;
  bool fits = path_beside(path, home, name);
  if (fits && name_has_only(name, NAME_SEED) && !storage_has(storage, path)) {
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

// ---- Reading a recipe ----

Line recipe_about(const char *text) {
  Line about = {0};
  for (size_t length = 0; *text == '#'; text += length + (text[length] != 0)) {
    text = skip_spaces(text + strspn(text, "#"));
    length = strcspn(text, "\r\n");
    line_add(&about, "%s%.*s", about.text[0] && length ? " " : "", (int)length, text);
  }
  return about;
}

static bool read_recipe_text(const Storage *storage, const char *path, Buffer *text, Error *error) {
  const LibraryRecipe *recipe =
      is_library_path(path) ? library_find(path + strlen(LIBRARY_FOLDER)) : NULL;
  if (!recipe)
    return read_text_file(storage, path, MAX_RECIPE_BYTES, text, error);
  if (!buffer_append(text, recipe->text, strlen((const char *)recipe->text), error))
    return false;
  text_tidy(text); // A checkout on Windows may have other line ends.
  return true;
}

static bool parse_recipe(const Storage *storage, ReadRecipe *recipe, Arena *arena, Error *error) {
  Buffer text = {0}, words = {0};
  bool good = read_recipe_text(storage, recipe->path, &text, error) &&
              scan_recipe_text(recipe->path, &text, arena, &words, error);
  for (int i = 0; i < word_count(&words); i++)
    ((Word *)words.data)[i].recipe = recipe->path;
  if (good && !(recipe->about = arena_string(arena, recipe_about((const char *)text.data).text)))
    good = fail_memory(error);
  good = good && program_parse((const Word *)words.data, word_count(&words), arena,
                               &recipe->program, error);
  buffer_free(&text);
  buffer_free(&words);
  return good;
}

// Another name may lead to a recipe that has been read, and a pipe cannot be read again.
static bool parse_once(Script *script, ReadRecipe *recipe, Error *error) {
  for (const ReadRecipe *known = script->recipes; known; known = known->next)
    if (strcmp(known->path, recipe->path) == 0) {
      recipe->about = known->about;
      recipe->program = known->program;
      return true;
    }
  return parse_recipe(script->storage, recipe, &script->arena, error);
}

static const ReadRecipe *add_recipe(Script *script, const char *name, const char *place,
                                    Error *error) {
  char found[LONGEST_PATH], identity[LONGEST_PATH];
  const bool is_found = find_recipe(script->storage, name, place, found);
  const char *path = is_found ? found : place;
  if (!is_library_path(path))
    storage_identity(script->storage, path, identity);
  Arena *arena = &script->arena;
  const ReadRecipe named = {script->recipes, arena_string(arena, name), arena_string(arena, place),
                            arena_string(arena, path),
                            arena_string(arena, is_library_path(path) ? path : identity)};
  ReadRecipe *recipe = arena_copy(arena, &named, sizeof named);
  if (!recipe || !named.name || !named.place || !named.path || !named.identity) {
    (void)fail_memory(error);
    return NULL;
  }
  if (parse_once(script, recipe, error))
    return script->recipes = recipe;
  if (!is_found)
    advise_on_name(script->storage, name, place, error);
  else if (library_find(name) && !has_recipe_extension(path))
    error_set(error, error->status,
              "%s; this file hides the library's recipe, which is also %s.recipe", error->message,
              name);
  return NULL;
}

const ReadRecipe *read_recipe(Script *script, const Word *name, Notice **notices, Arena *arena,
                              Error *error) {
  // The library calls only its own recipes, so no file of the user's can change it.
  const char *home = word_home(name);
  const bool is_within_library = home && is_library_path(home);
  const char *place = is_within_library ? arena_format(arena, LIBRARY_FOLDER "%s", name->text)
                                        : locate_file(script->storage, name, name->text, true,
                                                      notices, arena, error);
  if (!place && is_within_library)
    (void)fail_memory(error);
  if (!place)
    return NULL;
  for (const ReadRecipe *known = script->recipes; known; known = known->next)
    if (strcmp(known->place, place) == 0 && strcmp(known->name, name->text) == 0)
      return known;
  return add_recipe(script, name->text, place, error);
}

bool looks_like_recipe(const Storage *storage, const char *path) {
  Arena arena = {0};
  Buffer text = {0}, words = {0};
  if (!storage_is_stream(storage, path) && read_recipe_text(storage, path, &text, &(Error){0}))
    (void)scan_recipe_text(path, &text, &arena, &words, &(Error){0});
  const bool looks = words.size > 0 && word_is_option(((const Word *)words.data)->text);
  buffer_free(&text);
  buffer_free(&words);
  arena_free(&arena);
  return looks;
}
