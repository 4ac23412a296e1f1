// Finds and reads recipes, and finds the files that they name.
#pragma once

#include "lang/expand.h"

typedef struct ReadRecipe {
  struct ReadRecipe *next;
  const char *path;
  Program program;
} ReadRecipe;

// Reads and parses a recipe, or returns the one that the script already has. NULL on failure.
const ReadRecipe *read_recipe(Script *script, const char *path, Error *error);

bool has_recipe_extension(const char *path);

// Whether the file's first word is an option, which a shader's first word never is.
bool looks_like_recipe(const Storage *storage, const char *path);

// Warns of a file name with Windows backslashes, unless it is an input that exists as written.
bool check_slashes(const Storage *storage, const Word *word, const char *path, bool is_input,
                   Notice **notices, Arena *arena, Error *error);

// Resolves the name of an input relative to the recipe that contains `word`. NULL on failure.
const char *locate_input(const Storage *storage, const Word *word, const char *name, Arena *arena,
                         Error *error);

// Adds the warning to the notices, with the word's file and line.
bool warn_at_word(const Word *word, Error *warning, Notice **notices, Arena *arena, Error *error);
