// Finds and reads recipes, and finds the files that they name.
#pragma once

#include "lang/recipe.h"

typedef struct ReadRecipe {
  struct ReadRecipe *next;
  const char *path;
  const Word *words;
  int count;
} ReadRecipe;

// The script keeps it, and gives the same again. NULL on failure.
const ReadRecipe *read_recipe(Script *script, const char *path, Error *error);

bool has_recipe_extension(const char *path);

// Whether the file's first word is an option. A shader's never is.
bool looks_like_recipe(const Storage *storage, const char *path);

// Warns of a file name that was written for Windows. One to read is let be if the file is there.
bool check_slashes(const Storage *storage, const Word *word, const char *path, bool is_input,
                   Notice **notices, Arena *arena, Error *error);

// Where a file that this word names for reading lies: beside its recipe. NULL on failure.
const char *locate_input(const Storage *storage, const Word *word, const char *name, Arena *arena,
                         Error *error);

// Adds the warning to the notices, with the word's file and line.
bool warn_at_word(const Word *word, Error *warning, Notice **notices, Arena *arena, Error *error);
