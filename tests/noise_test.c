#include "reference.h"

static const char *const types[] = {"perlin", "value", "bilinear", "white"};
enum { LATTICE_TYPES = 2 }; // The first ones, which have a frequency.

TEST(matches_the_textbook) {
  const Recipe recipes[] = {
      {NULL, 128, 128, 0, 6, 8, 2, 0.5, true, 0, 0},
      {NULL, 96, 40, 4294967295u, 5, 3.7, 1.87, 0.8, true, -50, 17},
      {NULL, 101, 67, 7, 4, 3.7, 1.87, 0.5, false, -50, -30},
      {NULL, 64, 64, 9, 3, 8, 2, 1, false, 1000000000000, -1099511627776},
      {NULL, 64, 64, 9, 1, 8, 2, 0, false, 34359738368 - 32, -32}, // Across cell 2^32.
  };
  for (int type = 0; type < LENGTH(types); type++)
    for (int i = 0; i < LENGTH(recipes); i++) {
      Recipe recipe = recipes[i];
      recipe.type = types[type];
      const double error =
          largest_difference(render("%s", recipe_words(recipe)), reference_noise(recipe));
      expect(error < 4e-6, "%s is off by %g", recipe_words(recipe), error);
    }
}

// The mean square of the steps from column x to the next, or from row y.
static double step_energy(Pixels image, int at, bool down) {
  const int length = down ? image.width : image.height;
  double sum = 0;
  for (int i = 0; i < length; i++)
    sum += pow(down ? *pixel(image, i, at + 1) - *pixel(image, i, at)
                    : *pixel(image, at + 1, i) - *pixel(image, at, i),
               2);
  return sum / length;
}

// The step across the wrap against that of all the others.
static void seam_ratios(const char *words, int seeds, double ratios[2]) {
  double seam[2] = {0}, others[2] = {0};
  for (int seed = 0; seed < seeds; seed++) {
    const Pixels image = render("%s --seed %d", words, seed);
    for (int down = 0; down < 2; down++) {
      const int side = down ? image.height : image.width, stride = side / 100 + 1;
      seam[down] += step_energy(image, side - 1, down);
      for (int at = 0; at < side - 1; at += stride)
        others[down] += step_energy(image, at, down) * stride / (side - 1);
    }
  }
  for (int down = 0; down < 2; down++)
    ratios[down] = sqrt(seam[down] / others[down]);
}

TEST(has_no_seam) {
  const char *const sizes[] = {"32", "96x40", "1009"};
  double ratios[2];
  for (int type = 0; type < LENGTH(types); type++)
    for (int size = 0; size < LENGTH(sizes); size++) {
      const char *words =
          text("--size %s --frequency 3.7 --lacunarity 1.87 --noise %s", sizes[size], types[type]);
      seam_ratios(words, size < 2 ? 48 : 8, ratios);
      expect(fabs(ratios[0] - 1) < 0.3 && fabs(ratios[1] - 1) < 0.3, "%s: ratios %g and %g", words,
             ratios[0], ratios[1]);
    }
  seam_ratios("--size 96x40 --frequency 3.7 --no-seamless", 16, ratios);
  expect(ratios[0] > 2 && ratios[1] > 2, "the measure misses a real seam");
}

TEST(seamless_keeps_its_contrast) {
  for (int type = 0; type < LENGTH(types); type++) {
    double deviation[2] = {0};
    for (int seed = 0; seed < 32; seed++)
      for (int endless = 0; endless < 2; endless++)
        deviation[endless] += moments(render("--size 128 --frequency 32 --seed %d --noise %s %s",
                                             seed, types[type], endless ? "--no-seamless" : ""),
                                      0)
                                  .deviation;
    expect_near(deviation[0] / deviation[1], 1, 0.05);
  }
}

TEST(fills_its_range_and_stays_within_it) {
  const char *const fractals[] = {"octaves=1 frequency=128", "octaves=16 gain=1 lacunarity=1",
                                  "octaves=2 frequency=1 gain=0"};
  for (int type = 0; type < LENGTH(types); type++)
    for (int i = 0; i < LENGTH(fractals); i++) {
      const Moments found =
          moments(render("--size 700 --noise %s %s", types[type], fractals[i]), 0);
      expect(found.min >= 0 && found.max <= 1, "%s leaves 0..1", types[type]);
      if (i == 0) {
        expect(found.min < 0.1 && found.max > 0.9, "%s spans %g..%g", types[type], found.min,
               found.max);
        expect_near(found.mean, 0.5, 0.01);
      }
    }
}

TEST(octaves_share_no_zeros) {
  for (int type = 0; type < LATTICE_TYPES; type++)
    for (int seed = 0; seed < 8; seed++) {
      const Pixels image =
          render("--size 256 --frequency 512 --seed %d --noise %s", seed, types[type]);
      expect(moments(image, 0).deviation > 0.04, "%s is flat", types[type]);
    }
}

static double largest_step(Pixels image) {
  double largest = 0;
  for (int y = 1; y < image.height; y++)
    for (int x = 1; x < image.width; x++)
      largest = fmax(largest, fmaxf(fabsf(*pixel(image, x, y) - *pixel(image, x - 1, y)),
                                    fabsf(*pixel(image, x, y) - *pixel(image, x, y - 1))));
  return largest;
}

TEST(is_continuous) {
  for (int type = 0; type < LATTICE_TYPES; type++) {
    const double coarse = largest_step(render("--size 400 --octaves 1 --noise %s", types[type]));
    const double fine = largest_step(render("--size 800 --octaves 1 --noise %s", types[type]));
    expect_near(fine / coarse, 0.5, 0.03);
  }
}

// The centre of a pixel is also the centre of the middle one of its nine parts.
TEST(another_size_is_the_same_picture) {
  for (int type = 0; type < LATTICE_TYPES; type++) {
    const Pixels small = render("--size 50x30 --noise %s", types[type]);
    const Pixels large = render("--size 150x90 --noise %s", types[type]);
    for (int y = 0; y < 30; y++)
      for (int x = 0; x < 50; x++)
        expect_near(*pixel(small, x, y), *pixel(large, 3 * x + 1, 3 * y + 1), 1e-6);
  }
}

static Pixels mirrored(Pixels image) {
  Pixels result = new_pixels(image.width, image.height, 1);
  for (size_t i = 0; i < image.count; i++)
    result.values[i] = image.values[image.count - 1 - i];
  return result;
}

TEST(is_as_good_far_from_the_origin) {
  // Eight pixels a cell: 2048 is 256 cells on, and the last two are 2^32 and 2^37 cells on.
  const long long origins[] = {-1000000000, 1000000000000, -256, 2048, 34359738368, 1099511627776};
  for (int type = 0; type < LENGTH(types); type++) {
    const char *job =
        text("--size 256 --no-seamless --noise %s frequency=32 octaves=2", types[type]);
    const Pixels home = render("%s", job);
    for (int i = 0; i < LENGTH(origins); i++) {
      const Pixels away = render("%s --region %lld,%lld,256x256", job, origins[i], origins[i]);
      expect_near(largest_step(away) / largest_step(home), 1, 0.25);
      expect_near(moments(away, 0).deviation / moments(home, 0).deviation, 1, 0.1);
      expect_near(correlation(home, away), 0, 0.15);
      expect_near(correlation(home, mirrored(away)), 0, 0.15);
    }
  }
}

TEST(seeds_are_unrelated) {
  for (int type = 0; type < LENGTH(types); type++) {
    const char *job = text("--size 32 --noise %s frequency=32 octaves=1", types[type]);
    Pixels images[33];
    for (int k = 0; k <= 32; k++) {
      images[k] = render("%s --seed %u", job, (uint32_t)(UINT64_C(1) << k));
      for (int j = 0; j < k; j++)
        expect_near(correlation(images[j], images[k]), 0, 0.25);
    }
    for (int shift = 0; shift < 32 * 32; shift++)
      expect_near(correlation(images[0], window(images[1], shift % 32, shift / 32, 32, 32)), 0,
                  0.25);
  }
}

TEST(white_is_uniform_and_independent) {
  const Pixels image = render("--size 1024 --noise white");
  int *bins = scratch(65536 * sizeof(int));
  for (size_t i = 0; i < image.count; i++)
    bins[(int)(image.values[i] * 65536)]++;
  double chi_square = 0;
  for (int i = 0; i < 65536; i++)
    chi_square += pow(bins[i] - 16, 2) / 16;
  expect_near(chi_square, 65535, 5 * sqrt(2 * 65535));
  for (int shift = 1; shift < 9; shift++)
    expect_near(correlation(image, window(image, shift % 3, shift / 3, 1024, 1024)), 0, 0.005);
  expect_same(image, render("--size 1024 --noise bilinear octaves=1"), "bilinear's finest octave");
}

TEST(a_second_noise_differs_from_the_first) {
  const Pixels first = render("--size 128 --frequency 32");
  expect_near(correlation(first, render("--size 128 --frequency 32 --noise -o a.r8 --noise")), 0,
              0.15);
}

GROUP(noise, CASE(matches_the_textbook), CASE(has_no_seam), CASE(seamless_keeps_its_contrast),
      CASE(fills_its_range_and_stays_within_it), CASE(octaves_share_no_zeros), CASE(is_continuous),
      CASE(another_size_is_the_same_picture), CASE(is_as_good_far_from_the_origin),
      CASE(seeds_are_unrelated), CASE(white_is_uniform_and_independent),
      CASE(a_second_noise_differs_from_the_first))
