// --sweep. The code calls it a variation, since a sweep is a pass over the picture. One choice of a
// value for each variation is a variant of the command.
#pragma once

#include "lang/parameter.h"

enum { MAX_VARIATIONS = 16 };

typedef struct {
  const char *name;
  const Word *option, *values;
  int count;
} Variation;

// A zeroed one has none.
typedef struct {
  Variation list[MAX_VARIATIONS];
  int count;
} Variations;

// How many words the --sweep that starts these has, with its name and values.
int variation_words(const Variations *variations, const Word *words, int count);

// Adds the --sweep that these words are, unless it is there. It borrows them.
bool variations_add(Variations *variations, const Word *words, int count, Error *error);

// Refuses one that changes no job, or only its folder while recipes offer parameters, as it is
// likely misspelt. `swept` says how it was used.
bool variation_check_use(const Parameter *swept, const Parameter *declared, Error *error);

int64_t variant_count(const Variations *variations);

// The values of that variant. The last variation changes fastest.
bool variant_values(const Variations *variations, int64_t index, Arena *arena, Parameter **values,
                    Error *error);
