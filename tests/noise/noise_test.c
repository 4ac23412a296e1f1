#include "reference.h"

static const char *const types[] = {"perlin",
                                    "value",
                                    "simplex",
                                    "cellular",
                                    "cellular feature=f2 distance=manhattan",
                                    "cellular feature=edge distance=chebyshev",
                                    "simplex warp=0.5 fractal=ridged",
                                    "bilinear",
                                    "white",
                                    "cellular feature=cell"};
enum { LATTICE_TYPES = 7 }; // The first ones, which are continuous and have a frequency.

static void expect_reference(Recipe recipe) {
  const double error =
      largest_difference(render("%s", recipe_words(recipe)), reference_noise(recipe));
  expect(error < (recipe.warp > 0 ? 5e-5 : 5e-6), "%s is off by %g", recipe_words(recipe), error);
}

QUICK_TEST(noise_matches_the_textbook_reference) {
  const Recipe kinds[] = {
      {"perlin"},
      {"value"},
      {"bilinear"},
      {"white"},
      {"simplex"},
      {"perlin", .fractal = "ridged"},
      {"simplex", .fractal = "billow"},
      {"perlin", .warp = 1.5},
      {"simplex", .warp = 1.5},
      {"cellular", "euclidean", "f1"},
      {"cellular", "euclidean", "edge", .warp = 1.5},
      {"cellular", "manhattan", "f1"},
      {"cellular", "manhattan", "f2"},
      {"cellular", "chebyshev", "f2"},
      {"cellular", "euclidean", "cell"},
  };
  const Frame frames[] = {
      {40, 40, 1, 0, 6, 8, 2, 0.5, true, 0, 0},
      {48, 20, 1, 4294967295u, 4, 3.7, 1.87, 0.8, true, -50, 17},
      {41, 27, 1, 7, 3, 3.7, 1.87, 0.5, false, -20, -10},
      {32, 32, 1, 9, 2, 4, 2, 1, false, 1000000000000, -1099511627776},
      {32, 32, 1, 9, 1, 4, 2, 0, false, 34359738368 - 16, -16}, // Across cell 2^32.
      {9, 7, 4, 3, 2, 3, 2, 0.5, true, 0, 0},
      {8, 6, 3, 3, 2, 2.5, 2, 0.5, false, -4, 0},
  };
  for (int kind = 0; kind < LENGTH(kinds); kind++)
    for (int i = 0; i < LENGTH(frames); i++) {
      Recipe recipe = kinds[kind];
      recipe.frame = frames[i];
      expect_reference(recipe);
    }
}

TEST(volumes_tile_in_depth) {
  skip_if_sanitized();
  for (int type = 0; type < LATTICE_TYPES; type++) {
    const Pixels volume =
        render("--size 24 --slices 48 --noise %s frequency=6x6x2.3 octaves=2", types[type]);
    double steps[48], usual = 0;
    for (int z = 0; z < 48; z++)
      usual +=
          (steps[z] = largest_difference(slice_of(volume, z), slice_of(volume, (z + 1) % 48))) / 48;
    expect(usual > 0 && steps[47] < 1.6 * usual, "%s: %g against %g", types[type], steps[47],
           usual);
    expect(largest_difference(slice_of(volume, 0), slice_of(volume, 24)) > 1.5 * usual,
           "%s does not change with depth", types[type]);
  }
}

// With no jitter, the mean distance to the centre of a square cell is known, and the largest is 1.
QUICK_TEST(regular_cells_have_their_closed_form) {
  const char *const distances[] = {"euclidean", "manhattan", "chebyshev"};
  const double means[] = {(sqrt(2) + asinh(1)) / 6 * sqrt(2), 0.5, 2.0 / 3};
  for (int i = 0; i < LENGTH(distances); i++) {
    const Moments found =
        moments(render("--size 400 --noise cellular jitter=0 frequency=2 octaves=1 distance=%s",
                       distances[i]),
                0);
    expect_near(found.mean, means[i], 1e-4);
    expect_near(found.max, 1, 0.01);
  }
}

TEST(stretched_cells_are_stretched) {
  skip_if_sanitized();
  for (int type = 0; type < 4; type++) {
    const Pixels image = render("--size 512 --frequency 4x32 --octaves 1 --noise %s", types[type]);
    const double across = 1 - correlation(image, window(image, 1, 0, 512, 512));
    const double down = 1 - correlation(image, window(image, 0, 1, 512, 512));
    expect_near(sqrt(down / across), 8, 1.5);
  }
}

TEST(noise_has_no_seam) {
  skip_if_sanitized();
  const char *const sizes[] = {"32", "96x40", "1009"};
  for (int type = 0; type < LENGTH(types); type++)
    for (int size = 0; size < LENGTH(sizes); size++)
      expect_seamless(text("--size %s --frequency 3.7 --lacunarity 1.87 --octaves %d --noise %s",
                           sizes[size], size < 2 ? 6 : 3, types[type]),
                      size < 2 ? 48 : 4);
  double ratios[2];
  seam_ratios("--size 96x40 --frequency 3.7 --no-seamless", 16, ratios);
  expect(ratios[0] > 2 && ratios[1] > 2, "the measure misses a real seam");
}

TEST(seamless_noise_keeps_its_contrast) {
  skip_if_sanitized();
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

TEST(noise_fills_its_range_and_stays_within_it) {
  skip_if_sanitized();
  const char *const fractals[] = {"octaves=1 frequency=128", "fractal=billow octaves=2",
                                  "fractal=ridged warp=9 octaves=1",
                                  "octaves=16 gain=1 lacunarity=1", "octaves=2 frequency=1 gain=0"};
  for (int type = 0; type < LENGTH(types); type++)
    for (int i = 0; i < LENGTH(fractals); i++) {
      const Moments found =
          moments(render("--size 500 --noise %s %s", types[type], fractals[i]), 0);
      expect(found.min >= 0 && found.max <= 1, "%s leaves 0..1", types[type]);
      if (i == 0 && type < 3) {
        expect(found.min < 0.1 && found.max > 0.9, "%s spans %g..%g", types[type], found.min,
               found.max);
        expect_near(found.mean, 0.5, 0.01);
      }
    }
}

TEST(octaves_share_no_zeros) {
  skip_if_sanitized();
  for (int type = 0; type < LATTICE_TYPES; type++)
    for (int seed = 0; seed < 8; seed++) {
      const Pixels image =
          render("--size 256 --frequency 512 --seed %d --noise %s", seed, types[type]);
      expect(moments(image, 0).deviation > 0.03, "%s is flat", types[type]);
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

TEST(noise_is_continuous) {
  skip_if_sanitized();
  for (int type = 0; type < LATTICE_TYPES; type++) {
    const double coarse = largest_step(render("--size 400 --octaves 1 --noise %s", types[type]));
    const double fine = largest_step(render("--size 800 --octaves 1 --noise %s", types[type]));
    expect(fabs(fine / coarse - 0.5) < 0.06, "%s: %g against %g", types[type], fine, coarse);
  }
}

// The centre of a pixel is also the centre of the middle one of its nine parts.
TEST(another_size_is_the_same_picture) {
  for (int type = 0; type < LATTICE_TYPES; type++) {
    const Pixels small = render("--size 50x30 --noise %s", types[type]);
    const Pixels large = render("--size 150x90 --noise %s", types[type]);
    for (int y = 0; y < 30; y++)
      for (int x = 0; x < 50; x++)
        expect_near(*pixel(small, x, y), *pixel(large, 3 * x + 1, 3 * y + 1), 2e-5);
  }
}

static Pixels mirrored(Pixels image) {
  Pixels result = new_pixels(image.width, image.height, 1);
  for (size_t i = 0; i < image.count; i++)
    result.values[i] = image.values[image.count - 1 - i];
  return result;
}

TEST(noise_keeps_its_quality_far_from_the_origin) {
  skip_if_sanitized();
  // Eight pixels a cell: 2048 is 256 cells on, and the last two are 2^32 and 2^37 cells on.
  const long long origins[] = {-1000000000, 1000000000000, -256, 2048, 34359738368, 1099511627776};
  for (int type = 0; type < LENGTH(types); type++) {
    const char *job =
        text("--size 256 --no-seamless --noise %s frequency=32 octaves=2", types[type]);
    const Pixels home = render("%s", job);
    for (int i = 0; i < LENGTH(origins); i++) {
      const Pixels away = render("%s --region %lld,%lld,256x256", job, origins[i], origins[i]);
      expect_near(largest_step(away) / largest_step(home), 1, 0.3);
      expect_near(moments(away, 0).deviation / moments(home, 0).deviation, 1, 0.1);
      expect_near(correlation(home, away), 0, 0.15);
      expect_near(correlation(home, mirrored(away)), 0, 0.15);
    }
  }
}

TEST(seeds_are_unrelated) {
  skip_if_sanitized();
  for (int type = 0; type < LENGTH(types); type++) {
    const char *job = text("--size 32 --noise %s frequency=61 octaves=1", types[type]);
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

QUICK_TEST(white_noise_is_uniform_and_independent) {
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

QUICK_TEST(a_second_noise_differs_from_the_first) {
  const Pixels first = render("--size 128 --frequency 32");
  const Pixels second = render("--size 128 --frequency 32 -o a.r8 -o b.r8 --noise");
  expect_near(correlation(first, second), 0, 0.15);
  expect_same(second, render("--size 128 --frequency 32 --noise layer=1"), "layer 1");
  expect_near(correlation(second, render("--size 128 --frequency 32 --seed 1")), 0, 0.15);
}
