// What a recipe declares, for --help.
#pragma once

#include "lang/recipe_file.h"

// Set the script's storage, and zero the rest. Free the script afterwards, even after a failure.
typedef struct {
  Script script;
  const ReadRecipe *recipe;
  const Parameter *parameters;
} RecipeOutline;

bool outline_recipe(RecipeOutline *outline, const char *name, Error *error);

// Adds a line of JSON for each parameter. On failure, it frees the lines.
bool report_parameters(Text *lines, const Storage *storage, const char *name, Error *error);
