// Splits the text of a recipe into words, a line at a time. A definition becomes its long form:
//
//   NAME = FORMULA      --math FORMULA --as NAME
//   NAME = --STEP ...   --STEP ... --as NAME
#pragma once

#include "lang/words.h"

// `name` is for messages. The arena owns the text of the words.
bool scan_recipe_text(const char *name, const Buffer *text, Arena *arena, Buffer *words,
                      Error *error);
