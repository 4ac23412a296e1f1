#include "lang/library.h"

#include <string.h>

#include "os/path.h"

static bool is_named(const char *file, const char *name) {
  const size_t length = strlen(name);
  return strncmp(file, name, length) == 0 &&
         (!file[length] || strcmp(file + length, ".recipe") == 0);
}

const LibraryRecipe *library_find(const char *name) {
  for (const LibraryRecipe *recipe = library_recipes; recipe->path; recipe++)
    if (is_named(recipe->path, name) || is_named(path_name(recipe->path), name))
      return recipe;
  return NULL;
}

Line library_name(const LibraryRecipe *recipe) {
  const char *file = path_name(recipe->path);
  Line name = {0};
  line_add(&name, "%.*s", (int)strcspn(file, "."), file);
  return name;
}

bool library_is_part(const LibraryRecipe *recipe) {
  return path_name(recipe->path) > recipe->path;
}

bool is_library_path(const char *path) {
  return strncmp(path, LIBRARY_FOLDER, strlen(LIBRARY_FOLDER)) == 0;
}
