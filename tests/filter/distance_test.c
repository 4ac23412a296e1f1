// --distance, against a search of every pixel.
#include "support.h"

#include "chains.h"

static double nearest(Pixels marks, int x, int y, bool wraps, bool wanted) {
  double least = INFINITY;
  for (int j = 0; j < marks.height; j++)
    for (int i = 0; i < marks.width; i++) {
      if ((*pixel(marks, i, j) >= 0.5f) != wanted)
        continue;
      const double across = abs(i - x), down = abs(j - y);
      least = fmin(least, hypot(wraps ? fmin(across, marks.width - across) : across,
                                wraps ? fmin(down, marks.height - down) : down));
    }
  return least;
}

static void expect_exact(Pixels marks, double radius, bool wraps, bool is_signed, int samples) {
  save_npy("marks.npy", marks);
  const char *job = text("-i marks.npy %s --distance %.9g signed=%d", wraps ? "" : "--no-seamless",
                         radius, is_signed);
  const Pixels got = render("%s", job);
  for (size_t i = 0; i < got.count; i += got.count / (size_t)samples + 1) {
    const int x = (int)i % marks.width, y = (int)i / marks.width;
    const double outside = nearest(marks, x, y, wraps, true);
    double wanted = fmin(outside / radius, 1);
    if (is_signed) {
      const double border = outside > 0 ? outside - 0.5 : 0.5 - nearest(marks, x, y, wraps, false);
      wanted = fmax(fmin(0.5 + border / radius / 2, 1), 0);
    }
    expect(fabs(got.values[i] - wanted) < 3e-7, "%s of %dx%d is %.9g at %d,%d, not %.9g", job,
           marks.width, marks.height, got.values[i], x, y, wanted);
  }
  for (int i = 1; i < LENGTH(backends); i++)
    expect_same(got, render("%s %s", job, backends[i]), job);
  expect_same(got, render("%s --work-tile 16", job), job);
}

static Pixels any_marks(Random *random, int width, int height, double share) {
  const Pixels marks = new_pixels(width, height, 1);
  for (size_t i = 0; i < marks.count; i++)
    marks.values[i] = random_unit(random) < share ? 0.5f : below(random, 9) ? 0.49999f : NAN;
  return marks;
}

TEST(random_pictures_have_their_exact_distances) {
  const double shares[] = {0, 0.0005, 0.003, 0.02, 0.5, 0.98, 1}, radii[] = {0.7, 2, 9.5, 40, 300};
  for (uint32_t seed = 0; seed < chain_count(); seed++, end_test(NULL)) {
    Random random = random_start(seed, 2);
    const int width = 1 + below(&random, seed % 5 ? 150 : 3), height = 1 + below(&random, 80);
    const Pixels marks = any_marks(&random, width, height, shares[seed % LENGTH(shares)]);
    expect_exact(marks, radii[below(&random, LENGTH(radii))], seed % 2, seed % 3 == 0, 1500);
  }
}

// Wider than a chunk of the native kernels, with a reach on each side of the tuned shader's limit.
QUICK_TEST(long_distances_are_exact) {
  Random random = random_start(5, 2);
  const Pixels marks = any_marks(&random, 9000, 2, 0.0002);
  expect_exact(marks, 2399, true, false, 300);
  expect_exact(marks, 30000, true, false, 300);
}

TEST(distance_scales_and_tiles) {
  expect_same_at_another_size("--shape star at=0.1,0.2 --distance 25%", 512, 0.01);
  expect_same_at_another_size("--shape star --distance 10% signed=1", 512, 0.01);
  expect_any_width("--distance 50% signed=1");
  expect_seamless("-s 32 --distance 10% signed=1", 48);
  expect_seamless("-s 1009 --distance 5% signed=1", 6);
}

TEST(a_smooth_distance_is_within_a_quarter_of_a_pixel) {
  const char *const shapes[] = {"--shape circle size=0.503 at=0.502,0.497",
                                "--shape box size=0.5074x2 rotate=0",
                                "--shape box size=0.5074x2 rotate=4"};
  for (int k = 0; k < LENGTH(shapes); k++) {
    const Pixels got = render("-s 100 --no-seamless %s --distance 12 signed=1 smooth=1", shapes[k]);
    const double angle = (k - 1) * 4 * M_PI / 180;
    for (int i = 0; i < 100 * 100; i++) {
      const int row = i / 100;
      const double x = i % 100 - 49.5, y = row - 49.5;
      const double wanted =
          k == 0 ? hypot(x - 0.2, y + 0.3) - 25.15 : fabs(x * cos(angle) + y * sin(angle)) - 25.37;
      expect_near(24 * (got.values[i] - 0.5), fmax(fmin(wanted, 12), -12), 0.25);
    }
  }
}
