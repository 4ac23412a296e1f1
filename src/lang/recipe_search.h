// Finds a recipe by its name: beside its caller, on GPUNOISE_PATH, or in the library.
#pragma once

#include "base/text.h"
#include "io/storage.h"
#include "lang/words.h"

bool has_recipe_extension(const char *path);

// `place` is the name as a path beside the caller. Returns false if there is no such recipe.
bool find_recipe(const Storage *storage, const char *name, const char *place,
                 char path[LONGEST_PATH]);

// Whether a name that the user typed leads to a recipe, other than by being its path.
bool is_recipe_name(const Storage *storage, const char *name);

// The name in the library that is nearest to `name`; empty if none is near.
Line nearest_library_name(const char *name);

// Adds the nearest name of a recipe to the error about one that was not found.
void advise_on_name(const Storage *storage, const char *name, const char *place, Error *error);

// The recipe beside which a word's files are found, or NULL for the working folder. That serves for
// the command's own words, for the library, which has no images, and for a recipe from a pipe.
const char *input_home(const Storage *storage, const Word *word);
