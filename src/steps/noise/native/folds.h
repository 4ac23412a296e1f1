// The Place and Fold of shaders/noise/lib/sites.glsl as structures of arrays, for vector loops.
#pragma once

#include "device/cpu/glsl.h"

#include "noise/lib/sites.glsl"

enum {
  BLOCK = 128, // The sites of this many columns stay in the first-level cache.
  MAX_SITES = MAX_WINDOW * MAX_WINDOW * MAX_WINDOW,
};

typedef struct {
  _Alignas(64) uint cell[BLOCK], high[BLOCK];
  float fraction[BLOCK];
} Places;

FORMULA Place place_at(const Places *places, int x) {
  return (Place){places->cell[x], places->high[x], places->fraction[x]};
}

FORMULA void set_place(Places *places, int x, Place place) {
  places->cell[x] = place.cell;
  places->high[x] = place.high;
  places->fraction[x] = place.fraction;
}

// Finds the places of `count` pixels, starting at `first`.
static inline void find_places(Places *places, Axis axis, Span span, int first, int count) {
  INDEPENDENT
  for (int x = 0; x < count; x++)
    set_place(places, x, place_of(axis, pixel_number(span, first + x)));
}

// Hashes the lattice lines of each place's window. This advances each place by `window` cells.
static inline void hash_window(Places *places, Axis axis, int window, int count,
                               uint hashes[MAX_WINDOW][BLOCK]) {
  for (int i = 0; i < window; i++) {
    INDEPENDENT
    for (int x = 0; x < count; x++) {
      hashes[i][x] = line_hash(axis, place_at(places, x));
      set_place(places, x, next_cell(axis, place_at(places, x)));
    }
  }
}

typedef struct {
  _Alignas(64) float first[BLOCK];
  _Alignas(64) float second[BLOCK];
  _Alignas(64) float value[BLOCK];
} Folds;

FORMULA Fold fold_at(const Folds *folds, int x) {
  return (Fold){folds->first[x], folds->second[x], folds->value[x]};
}

// Stores only the fields that this style uses.
FORMULA void set_fold(Style style, Folds *folds, int x, Fold fold) {
  folds->first[x] = fold.first;
  if (style.kind < KIND_EUCLIDEAN)
    return;
  if (style.feature == FEATURE_CELL)
    folds->value[x] = fold.value;
  else if (style.feature != FEATURE_F1)
    folds->second[x] = fold.second;
}

// Calls `next` with one field of the style as a compile-time constant.
#define WITH(field, value, next) (style.field = (value), next(style, work, scratch))
