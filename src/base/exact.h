// Functions that give the same bits with every C library. Apart from sqrt, those of <math.h> may
// differ in the last bit, which could change a pixel.
#pragma once

// e^x for |x| up to 700, good to about 14 digits.
double exact_exp(double x);

// The natural logarithm of a positive, finite number, good to about 15 digits.
double exact_log(double x);

typedef struct {
  double cosine, sine;
} Turn;

// The cosine and sine of an angle, to about 15 digits. Multiples of 90 degrees are exact.
Turn exact_turn(double degrees);
