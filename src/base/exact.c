#include "base/exact.h"

#include <math.h>

double exact_exp(double x) {
  const double ln2 = 0.6931471805599453;
  const double twos = floor(x / ln2 + 0.5), rest = x - twos * ln2;
  double sum = 1;
  for (int term = 16; term >= 1; term--)
    sum = 1 + sum * rest / term;
  return ldexp(sum, (int)twos);
}
