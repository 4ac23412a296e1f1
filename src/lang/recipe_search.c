#include "lang/recipe_search.h"

#include <stdlib.h>
#include <string.h>

#include "base/rect.h"
#include "lang/library.h"
#include "os/text.h"

bool has_recipe_extension(const char *path) {
  return text_equals_ignoring_case(path_extension(path), ".recipe");
}

// A recipe often writes a folder of its own name, which must not hide it.
static bool is_file(const Storage *storage, const char *path) {
  return storage_stamp(storage, path, &(FileStamp){0});
}

// Tries FOLDER/NAME and FOLDER/NAME.recipe. The folder is the first `length` bytes of `folder`.
static bool find_in_folder(const Storage *storage, const char *folder, size_t length,
                           const char *name, char path[LONGEST_PATH]) {
  const char *const extensions[] = {"", ".recipe"};
  for (int i = 0; i < COUNT(extensions); i++)
    if (snprintf(path, LONGEST_PATH, "%.*s%s%s%s", (int)length, folder, length ? "/" : "", name,
                 extensions[i]) < LONGEST_PATH &&
        is_file(storage, path))
      return true;
  return false;
}

static bool find_in_library(const char *name, char path[LONGEST_PATH]) {
  const LibraryRecipe *recipe = library_find(name);
  if (recipe)
    snprintf(path, LONGEST_PATH, LIBRARY_FOLDER "%s", recipe->path);
  return recipe != NULL;
}

bool find_recipe(const Storage *storage, const char *name, const char *place,
                 char path[LONGEST_PATH]) {
  if (is_library_path(place))
    return find_in_library(place + strlen(LIBRARY_FOLDER), path);
  if (path_is_stdin(place) || (storage_is_stream(storage, place) && !path_is_folder(place)))
    return snprintf(path, LONGEST_PATH, "%s", place) < LONGEST_PATH;
  if (find_in_folder(storage, "", 0, place, path))
    return true;
  const char *folders = path_is_absolute(name) ? NULL : getenv("GPUNOISE_PATH");
  for (size_t length = 0; folders && *folders; folders += length + (folders[length] != 0)) {
    length = strcspn(folders, FOLDER_LIST_SEPARATOR);
    if (length > 0 && find_in_folder(storage, folders, length, name, path))
      return true;
  }
  return find_in_library(name, path);
}

bool is_recipe_name(const Storage *storage, const char *name) {
  char path[LONGEST_PATH];
  return find_recipe(storage, name, name, path) && strcmp(path, name) != 0;
}

// ---- Suggestions ----

// A guess that keeps a copy of its best name.
typedef struct {
  Guess guess;
  Line best;
} RecipeGuess;

static void offer_recipe(RecipeGuess *recipes, const char *name) {
  const char *before = recipes->guess.best;
  guess_offer(&recipes->guess, name);
  if (recipes->guess.best == before)
    return;
  recipes->best = (Line){0};
  line_add(&recipes->best, "%s", name);
  recipes->guess.best = recipes->best.text;
}

static Line without_extension(const char *file) {
  Line name = {0};
  line_add(&name, "%s", file);
  if (has_recipe_extension(name.text))
    *strrchr(name.text, '.') = 0;
  return name;
}

static void offer_file(void *context, const char *file, EntryKind kind) {
  if (kind == ENTRY_FOLDER)
    return;
  if (has_recipe_extension(file))
    offer_recipe(context, without_extension(file).text);
}

static void offer_library(RecipeGuess *recipes) {
  for (const LibraryRecipe *recipe = library_recipes; recipe->path; recipe++)
    offer_recipe(recipes, library_name(recipe).text);
}

Line nearest_library_name(const char *name) {
  RecipeGuess recipes = {{name}};
  offer_library(&recipes);
  return recipes.best;
}

void advise_on_name(const Storage *storage, const char *name, const char *place, Error *error) {
  const char *file = path_name(name);
  const Line typed = without_extension(file);
  RecipeGuess recipes = {{typed.text}};
  char folder[LONGEST_PATH];
  if (path_beside(folder, place, "."))
    (void)storage_list_folder(storage, folder, offer_file, &recipes);
  offer_library(&recipes);
  if (recipes.guess.best)
    error_set(error, error->status, "%s; did you mean the recipe %s?", error->message,
              recipes.best.text);
  else if (file == name)
    error_set(error, error->status,
              "%s; nor is such a recipe on GPUNOISE_PATH, or in the library that --list shows",
              error->message);
}

const char *input_home(const Storage *storage, const Word *word) {
  const char *home = word_home(word);
  return home && !is_library_path(home) && !storage_is_stream(storage, home) ? home : NULL;
}
