// Functions whose results are the same with every C library. Those of <math.h>, the square root
// aside, may differ in the last bit, and a constant made with one could change a pixel.
#pragma once

// e^x for |x| up to 700, good to about 14 digits.
double exact_exp(double x);

typedef struct {
  double cosine, sine;
} Turn;

// Good to about 15 digits, and exact at each multiple of 90 degrees.
Turn exact_turn(double degrees);
