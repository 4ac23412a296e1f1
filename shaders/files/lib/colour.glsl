// Arithmetic on colours of up to four channels. Each function works on all four, and the compiler drops
// those that nothing reads. In GLSL a Colour is a vec4, because drivers compile that many times faster than
// loops over arrays of channels.
#ifndef FILES_COLOUR_GLSL
#define FILES_COLOUR_GLSL

#include "files/lib/numbers.glsl"

#ifdef __STDC__
STRUCT(Colour) {
  Real r, g, b, a;
};

#define colour(r, g, b, a) ((Colour){real(r), real(g), real(b), real(a)})
#define BY_CHANNEL(operation, x, y) colour(operation(x.r, y.r), operation(x.g, y.g), operation(x.b, y.b), operation(x.a, y.a))
#else
#define Colour vec4
#define colour vec4
#define BY_CHANNEL(operation, x, y) operation(x, y)
#endif

#define grey(value) colour(value, value, value, value)

#define SUM(x, y) ((x) + (y))
#define DIFFERENCE(x, y) ((x) - (y))
#define PRODUCT(x, y) ((x) * (y))

FORMULA Colour plus(Colour x, Colour y) {
  precise Colour result = BY_CHANNEL(SUM, x, y);
  return result;
}

FORMULA Colour minus(Colour x, Colour y) {
  precise Colour result = BY_CHANNEL(DIFFERENCE, x, y);
  return result;
}

FORMULA Colour times(Colour x, Colour y) {
  precise Colour result = BY_CHANNEL(PRODUCT, x, y);
  return result;
}

FORMULA Colour scaled(Colour x, Real factor) {
  precise Colour result = BY_CHANNEL(PRODUCT, x, grey(factor));
  return result;
}

// Returns sum + x * factor. The products must be exact.
FORMULA Colour plus_exactly(Colour sum, Colour x, Real factor) {
  precise Colour result = colour(multiply_add(x.r, factor, sum.r), multiply_add(x.g, factor, sum.g),
                                 multiply_add(x.b, factor, sum.b), multiply_add(x.a, factor, sum.a));
  return result;
}

FORMULA Colour rounded_colour(Colour x) {
#ifdef __STDC__
  return colour(rounded(x.r), rounded(x.g), rounded(x.b), rounded(x.a));
#else
  precise Colour shifted = x + ROUNDER, result = shifted - ROUNDER;
  return result;
#endif
}

FORMULA Colour colour_within(Colour x, Colour top) {
  Colour positive = BY_CHANNEL(most, x, grey(0.0f));
  return BY_CHANNEL(least, positive, top);
}

FORMULA Colour pick_colour(Truth first, Colour x, Colour y) {
#ifdef __STDC__
  return colour(pick(first, x.r, y.r), pick(first, x.g, y.g), pick(first, x.b, y.b), pick(first, x.a, y.a));
#else
  return mix(y, x, bvec4(first));
#endif
}

// Wherever a function takes `channels`, that is a constant from 2 to 4.
FORMULA Real dot_of(Colour x, Colour y, int channels) {
  Colour products = times(x, y);
  precise Real sum = products.r + products.g;
  if (channels > 2)
    sum += products.b;
  if (channels > 3)
    sum += products.a;
  return sum;
}

// A byte for each channel, with red in the lowest.
FORMULA Whole packed_colour(Colour x, int channels) {
  Whole bytes = whole_of(x.r) | (whole_of(x.g) << 8u);
  if (channels > 2)
    bytes |= whole_of(x.b) << 16u;
  if (channels > 3)
    bytes |= whole_of(x.a) << 24u;
  return bytes;
}

#endif
