// Checks that apply to many steps.
#include "support.h"

void expect_same_at_another_size(const char *words, int side, double tolerance) {
  const Pixels small = render("-s %d %s", side / 4, words), large = render("-s %d %s", side, words);
  double sum = 0;
  for (int y = 0; y < small.height; y++)
    for (int x = 0; x < small.width; x++) {
      double mean = 0;
      for (int i = 0; i < 16; i++)
        mean += *pixel(large, 4 * x + i % 4, 4 * y + i / 4) / 16;
      sum += fabs(mean - *pixel(small, x, y));
    }
  const double mean = sum / small.width / small.height;
  expect(mean <= tolerance, "%s differs by %g at another size", words, mean);
  expect(moments(small, 0).deviation > 3 * tolerance, "%s is too flat to tell", words);
}

void expect_seeded(const char *words, const char *after) {
  run_words("-s 64 %s %s -o first.npy", words, after);
  run_words("-s 64 %s %s --seed 1 -o seed.npy", words, after);
  run_words("-s 64 %s layer=1 %s -o layer.npy", words, after);
  run_python("check_uncorrelated");
}

void expect_any_width(const char *words) {
  const char *const sizes[] = {"1", "2x5", "3x40", "255x2"};
  for (int i = 0; i < LENGTH(sizes); i++) {
    const char *job = text("-s %s %s %s", sizes[i], i % 2 ? "--no-seamless" : "", words);
    const Pixels wanted = render("%s", job);
    expect(isfinite(moments(wanted, 0).mean), "%s has NaN", job);
    for (int backend = 1; backend < LENGTH(backends); backend++)
      expect_same(wanted, render("%s %s", job, backends[backend]), job);
  }
}

void expect_same_image(const char *first, const char *second) {
  expect_same(render("-s 200x24 %s", first), render("-s 200x24 %s", second), first);
}
