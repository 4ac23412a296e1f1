// --sweep and --each. The code calls each a variation, because a sweep is also a pass over the
// picture. A variant of a command is one choice of a value for each variation.
#pragma once

#include "lang/each.h"

enum { MAX_VARIATIONS = 16 };

typedef struct {
  const char *name;
  const Word *option, *values;
  int count;
  const FileList *files; // For --each, in place of `values`.
} Variation;

// A zeroed struct is an empty list.
typedef struct {
  Variation list[MAX_VARIATIONS];
  int count;
} Variations;

static inline bool is_variation(const Statement *statement) {
  return statement_sets(statement, "sweep") || statement_sets(statement, "each");
}

// For messages: "--each", or "--sweep" and its name.
Line variation_label(const Variation *variation);

// Adds such a statement to the list, unless it is there already. The list borrows its words.
bool variations_add(Variations *variations, const Statement *statement, FileLists *lists,
                    Error *error);

// Refuses a sweep that is probably misspelt: one that changes no job, or that changes only the
// output folder although the recipes declare parameters.
bool variation_check_use(const Parameter *swept, const Parameter *declared, Error *error);

int64_t variant_count(const Variations *variations);

// Lists the values of variant number `index`. The last variation changes fastest.
bool variant_values(const Variations *variations, int64_t index, Arena *arena, Parameter **values,
                    Error *error);

// The files of --each, or NULL if there is no --each.
const FileList *variations_files(const Variations *variations);

// The file of --each in that variant, or NULL if there is no --each.
const char *variant_file(const Variations *variations, int64_t index);
