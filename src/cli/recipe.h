// --recipe
#pragma once

#include "cli/words.h"

// Buffers, which the caller frees. The arena owns all the text.
typedef struct {
  Buffer words; // Of Word.
  Buffer files; // Of const char *: the recipes that were read.
} Expansion;

// Puts each recipe's words in the place of its --recipe.
bool expand_recipes(const Word *words, int count, Arena *arena, Expansion *expansion, Error *error);

// Where a file that this word names for reading lies: beside its recipe. NULL on failure.
const char *locate_input(const Word *word, const char *name, Arena *arena, Error *error);
