// Evaluates a command's program for one variant: each recipe's statements take the place of its
// --recipe, or follow its --call, and parameters are filled in. Only steps and settings remain.
#pragma once

#include "base/notice.h"
#include "io/storage.h"
#include "lang/variation.h"

// What the variants of a command share. Each recipe is read only once, because it may be a pipe.
typedef struct {
  Program program; // The command's own words.
  const Storage *storage;
  Variations variations;
  struct ReadRecipe *recipes;
  FileLists own_lists, *lists; // A line of a batch uses the outer command's. NULL is its own.
  Arena arena;
} Script;

typedef struct {
  Program program;      // Its statements' words are contiguous, in a single array.
  const char **recipes; // The paths of the recipes that were read, apart from the library's.
  int recipe_count;
  Parameter *swept; // The variant's value for each sweep.
  // Declared by the command or the recipes that it names itself. Each name is listed once.
  Parameter *declared;
  Notice *notices; // Valid after a failure too.
} Expansion;

// The arena owns the expansion. Expanding variant 0 also finds the script's variations.
bool expand_script(Script *script, int64_t variant, Arena *arena, Expansion *expansion,
                   Error *error);

void script_free(Script *script);
