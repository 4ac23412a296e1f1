// For comparing a step's values with its formula, in double precision.
#pragma once

#include "support.h"

#define EACH_VALUE(image) for (size_t i = 0; i < (image).count; i++)

// Saves and returns a 23x19 image with values from -0.25 to 1.25.
static inline Pixels save_random_input(const char *path, int channels, unsigned seed) {
  const Pixels image = new_pixels(23, 19, channels);
  EACH_VALUE (image) {
    seed = seed * 1664525 + 1013904223;
    image.values[i] = (float)(seed >> 8) * 0x1.8p-24f - 0.25f;
  }
  save_npy(path, image);
  return image;
}

static inline double clamp_unit(double value) {
  return fmin(fmax(value, 0), 1);
}

static inline void expect_values(Pixels image, const double *wanted, int count) {
  assert_int_equal(image.count, count);
  for (int i = 0; i < count; i++)
    expect_near(image.values[i], wanted[i], 2e-7);
}

// Renders the words at size 1, and compares the pixel's channels with the numbers.
#define expect_one_pixel(words, ...)                                                               \
  expect_values(render("--size 1 %s", words), (const double[]){__VA_ARGS__},                       \
                LENGTH(((const double[]){__VA_ARGS__})))
