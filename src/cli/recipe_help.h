// --list, and --help for a recipe.
#pragma once

#include "io/storage.h"

bool print_recipe_help(const Storage *storage, const char *name, bool as_json, Error *error);

// Lists the library, or if `name` is not NULL prints that recipe.
bool print_library(const char *name, bool as_json, Error *error);
