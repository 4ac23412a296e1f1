#include "base/exact.h"

#include <math.h>
#include <stdbool.h>

#define LN2 0.6931471805599453

double exact_exp(double x) {
  const double twos = floor(x / LN2 + 0.5), rest = x - twos * LN2;
  double sum = 1;
  for (int term = 16; term >= 1; term--)
    sum = 1 + sum * rest / term;
  return ldexp(sum, (int)twos);
}

Turn exact_turn(double degrees) {
  const double quarters = floor(degrees / 90 + 0.5);
  const double rest = (degrees - 90 * quarters) * 0.017453292519943295;
  Turn turn = {1, 1};
  for (int term = 16; term >= 2; term -= 2) {
    turn.cosine = 1 - turn.cosine * rest * rest / (term * (term - 1));
    turn.sine = 1 - turn.sine * rest * rest / (term * (term + 1));
  }
  turn.sine *= rest;
  for (int left = (int)(quarters - 4 * floor(quarters / 4)); left > 0; left--)
    turn = (Turn){-turn.sine, turn.cosine};
  return turn;
}

// The series of atanh, about a mantissa near 1.
double exact_log(double x) {
  int twos = 0;
  const double half = frexp(x, &twos);
  const bool is_low = half < 0.7071;
  const double mantissa = is_low ? 2 * half : half, ratio = (mantissa - 1) / (mantissa + 1);
  double sum = 0;
  for (int term = 23; term >= 1; term -= 2)
    sum = sum * ratio * ratio + 1.0 / term;
  return 2 * ratio * sum + (twos - is_low) * LN2;
}
