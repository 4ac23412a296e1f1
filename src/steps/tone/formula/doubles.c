#include "steps/tone/formula/doubles.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/exact.h"
#include "steps/tone/formula/formula.h"

// Drops the digits that are in doubt, so that pow(1000, 1 / 3) is 10.
static double rounded(double value) {
  char digits[32];
  snprintf(digits, sizeof digits, "%.13g", value);
  return strtod(digits, NULL);
}

static double exponential(double x) {
  return fabs(x) <= 700 ? rounded(exact_exp(x)) : (double)NAN;
}

static double power(double base, double exponent) {
  if (exponent != floor(exponent) || fabs(exponent) > 128)
    return base > 0 ? exponential(exponent * exact_log(base)) : (double)NAN;
  double product = 1;
  for (int left = abs((int)exponent); left > 0; left--)
    product *= base;
  return exponent < 0 ? 1 / product : product;
}

// These take a series each, so only the named one is computed. Returns NaN for any other name.
static double by_series(const char *name, double a, double b) {
  if (strcmp(name, "pow") == 0)
    return power(a, b);
  if (strcmp(name, "exp") == 0)
    return exponential(a);
  if (strcmp(name, "log") == 0)
    return a > 0 ? exact_log(a) : (double)NAN;
  const bool is_sine = strcmp(name, "sin") == 0;
  if (!is_sine && strcmp(name, "cos") != 0)
    return NAN;
  const Turn turn = exact_turn(fmod(a * (180 / M_PI), 360));
  return rounded(is_sine ? turn.sine : turn.cosine);
}

static double evaluate(const char *name, const Term *operands) {
  const double a = operands[0].number, b = operands[1].number, c = operands[2].number;
  const double t = fmin(fmax(a, 0), 1);
  const struct {
    const char *name;
    double value;
  } results[] = {
      {"add", a + b},
      {"subtract", a - b},
      {"multiply", a * b},
      {"divide", a / b},
      {"mod", a - b * floor(a / b)},
      {"mix", a * (1 - c) + b * c},
      {"less", a < b},
      {"at_most", a <= b},
      {"equal", a == b},
      {"choose", a != 0 ? b : c},
      {"min", fmin(a, b)},
      {"max", fmax(a, b)},
      {"abs", fabs(a)},
      {"floor", floor(a)},
      {"ease", t * t * (3 - 2 * t)},
      {"sqrt", sqrt(a)},
      {"hypot", sqrt(a * a + b * b)},
  };
  for (int i = 0; i < COUNT(results); i++)
    if (strcmp(results[i].name, name) == 0)
      return results[i].value;
  return by_series(name, a, b);
}

bool operator_in_doubles(const char *name, const Term *operands, Term *result) {
  *result = (Term){.number = evaluate(name, operands)};
  return fabs(result->number) <= LARGEST_NUMBER;
}
