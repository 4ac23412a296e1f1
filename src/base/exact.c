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
