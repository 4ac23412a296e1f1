// Reads recipes, and finds the files that they name.
#pragma once

#include "lang/expand.h"

typedef struct ReadRecipe {
  struct ReadRecipe *next;
  const char *name, *place; // The name that asked for it, and the first path that was tried.
  const char *path;
  const char *identity; // Equal for all the paths of a file.
  const char *about;    // The comment that it starts with, as one line.
  Program program;
} ReadRecipe;

// Finds, reads and parses the recipe that the word names, or returns the one that the script
// already has. The search is that of --call. Returns NULL on failure.
const ReadRecipe *read_recipe(Script *script, const Word *name, Notice **notices, Arena *arena,
                              Error *error);

// The comment that a recipe's text starts with, as one line.
Line recipe_about(const char *text);

// Whether the file's first word is an option, which a shader's first word never is.
bool looks_like_recipe(const Storage *storage, const char *path);

// Returns the path of the file that `word` names, or NULL on failure. An input is relative to the
// recipe that contains the word. Warns about Windows backslashes, unless such an input exists.
const char *locate_file(const Storage *storage, const Word *word, const char *name, bool is_input,
                        Notice **notices, Arena *arena, Error *error);

// Adds the warning to the notices, with the word's file and line.
bool warn_at_word(const Word *word, Error *warning, Notice **notices, Arena *arena, Error *error);
