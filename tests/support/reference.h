// Noise by the textbook, in double precision. It shares the seeding and the hash with gpunoise,
// since those define the pattern, and none of its code: no fixed point and no separated form.
#pragma once

#include "support.h"

typedef struct {
  int width, height, slices;
  uint32_t seed;
  int octaves;
  double frequency, lacunarity, gain;
  bool seamless;
  long long x, y; // Where the region starts; it is as large as the picture.
} Frame;

typedef struct {
  const char *type, *distance, *feature, *fractal; // The last three may be NULL.
  double warp;
  Frame frame;
} Recipe;

const char *recipe_words(Recipe recipe);
Pixels reference_noise(Recipe recipe);
