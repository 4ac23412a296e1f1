// From the words as they were typed to those of one variant: recipes are put in place, and
// parameters filled in.
#pragma once

#include "base/notice.h"
#include "io/storage.h"
#include "lang/variation.h"

// What the variants of a command share. Each recipe is read once, since it may be a pipe.
typedef struct {
  const Word *words; // Borrowed.
  int word_count;
  const Storage *storage;
  Variations variations;
  struct ReadRecipe *recipes;
  Arena arena;
} Script;

// The caller frees the buffers. The arena owns the rest.
typedef struct {
  Buffer words;        // Of Word.
  Buffer files;        // Of const char *: the recipes that were read.
  Parameter *swept;    // The variant's values.
  Parameter *declared; // The first of each name, by the command or the recipes that it names.
  Notice *notices;
} Expansion;

// The first variant also finds the script's variations.
bool expand_script(Script *script, int64_t variant, Arena *arena, Expansion *expansion,
                   Error *error);
