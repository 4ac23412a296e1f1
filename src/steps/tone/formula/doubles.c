#include "steps/tone/formula/doubles.h"

#include <math.h>
#include <string.h>

#include "steps/tone/formula/formula.h"

bool operator_in_doubles(const char *name, const Term *operands, Term *result) {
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
      {"hypot", hypot(a, b)},
      {"pow", pow(a, b)},
      {"exp", exp(a)},
      {"log", log(a)},
      {"sin", sin(a)},
      {"cos", cos(a)},
      {"atan2", atan2(a, b)},
  };
  for (int i = 0; i < COUNT(results); i++)
    if (strcmp(results[i].name, name) == 0) {
      *result = (Term){.number = results[i].value};
      return fabs(result->number) <= LARGEST_NUMBER;
    }
  return false;
}
