// The folds of shaders/lib/sites.glsl for one row of a block of columns.
#pragma once

#include "cpu/glsl.h"

#include "lib/sites.glsl"

enum {
  BLOCK = 128, // The sites of this many columns stay in the first-level cache.
  LANES = 8,   // The spare room after a row, for work that starts at any column.
  MAX_SITES = MAX_WINDOW * MAX_WINDOW * MAX_WINDOW,
};

typedef struct {
  _Alignas(64) float first[BLOCK + LANES];
  _Alignas(64) float second[BLOCK + LANES];
  _Alignas(64) float value[BLOCK + LANES];
} Folds;

FORMULA Fold fold_at(const Folds *folds, int x) {
  return (Fold){folds->first[x], folds->second[x], folds->value[x]};
}

static inline void start_folds(Style style, Folds *folds) {
  const Fold start = start_fold(style);
  for (int x = 0; x < BLOCK + LANES; x++) {
    folds->first[x] = start.first;
    folds->second[x] = start.second;
    folds->value[x] = start.value;
  }
}

// Only the parts that the style changes.
FORMULA void set_fold(Style style, Folds *folds, int x, Fold fold) {
  folds->first[x] = fold.first;
  if (style.kind < KIND_EUCLIDEAN)
    return;
  if (style.feature == FEATURE_CELL)
    folds->value[x] = fold.value;
  else if (style.feature != FEATURE_F1)
    folds->second[x] = fold.second;
}
