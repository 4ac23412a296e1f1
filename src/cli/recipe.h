// --recipe
#pragma once

#include "base/notice.h"
#include "cli/words.h"

// The caller frees the buffers. The arena owns the rest.
typedef struct {
  Buffer words; // Of Word.
  Buffer files; // Of const char *: the recipes that were read.
  Notice *notices;
} Expansion;

// Puts each recipe's words in the place of its --recipe.
bool expand_recipes(const Word *words, int count, Arena *arena, Expansion *expansion, Error *error);

// Warns of a file name that was written for Windows. One to read is let be if the file is there.
bool check_slashes(const Word *word, const char *path, bool is_input, Notice **notices,
                   Arena *arena, Error *error);

// Where a file that this word names for reading lies: beside its recipe. NULL on failure.
const char *locate_input(const Word *word, const char *name, Arena *arena, Error *error);
