// Random formulas, each with the values that a plain evaluation gives.
#pragma once

#include "base/random.h"

enum { FORMULA_SAMPLES = 256, FORMULA_NAMES = 5 };

typedef struct {
  const char *text; // Has no spaces, and only the brackets that C's precedence needs.
  int precedence;
  bool is_exact; // It has only operations that IEEE 754 rounds in one way.
  float values[FORMULA_SAMPLES];
} RandomFormula;

// `named` has the values of v, a, b, x and y. If it is NULL, only the text is meaningful.
RandomFormula any_formula(Random *random, int depth, const float (*named)[FORMULA_SAMPLES]);
