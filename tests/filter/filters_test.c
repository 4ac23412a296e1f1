// Each filter against its definition, in double precision.
#include "support.h"

#define EACH_VALUE(image) for (size_t i = 0; i < (image).count; i++)

// Values from -0.25 to 1.25.
static Pixels make_input(const char *path, int channels, unsigned seed) {
  const Pixels image = new_pixels(23, 19, channels);
  EACH_VALUE (image) {
    seed = seed * 1664525 + 1013904223;
    image.values[i] = (float)(seed >> 8) * 0x1.8p-24f - 0.25f;
  }
  save_npy(path, image);
  return image;
}

static double clamp(double value) {
  return fmin(fmax(value, 0), 1);
}

static void expect_values(Pixels image, const double *wanted, int count) {
  assert_int_equal(image.count, count);
  for (int i = 0; i < count; i++)
    expect_near(image.values[i], wanted[i], 2e-7);
}

#define expect_pixel(words, ...)                                                                   \
  expect_values(render("--size 1 %s", words), (const double[]){__VA_ARGS__},                       \
                LENGTH(((const double[]){__VA_ARGS__})))

QUICK_TEST(tone_steps_follow_their_formulas_and_leave_alpha) {
  const Pixels a = make_input("a.npy", 4, 1);
  const Pixels inverted = render("-i a.npy --invert"), cut = render("-i a.npy --threshold 0.5");
  const Pixels falling = render("-i a.npy --levels 0.75,-0.125");
  EACH_VALUE (a) {
    const double v = a.values[i];
    const bool alpha = i % 4 == 3;
    expect_near(inverted.values[i], alpha ? v : 1 - v, 1e-7);
    expect_near(cut.values[i], alpha ? v : v >= 0.5, 0);
    expect_near(falling.values[i], alpha ? v : clamp((0.75 - v) / 0.875), 2e-7);
  }
  const double gammas[] = {0.01, 0.45, 2.2, 100};
  for (int k = 0; k < LENGTH(gammas); k++) {
    const Pixels curved = render("-i a.npy --levels 0,1 gamma=%g", gammas[k]);
    EACH_VALUE (a)
      expect_near(curved.values[i],
                  i % 4 == 3 ? a.values[i] : pow(clamp(a.values[i]), 1 / gammas[k]), 1e-6);
  }
  const Pixels ends = render("--size 1 --pack 0.1,0.7,0.3 --levels 0.1,0.7 gamma=2.2");
  assert_true(ends.values[0] == 0 && ends.values[1] == 1);
  expect_pixel("--pack 0.3,0.29,0.31 --threshold 0.3", 1, 0, 1);
}

QUICK_TEST(sharpen_adds_what_blur_removes) {
  const Pixels a = make_input("a.npy", 3, 2), soft = render("-i a.npy --blur 1");
  const Pixels sharp = render("-i a.npy --sharpen 1.5");
  EACH_VALUE (a)
    expect_near(sharp.values[i], a.values[i] + 1.5 * (a.values[i] - soft.values[i]), 1e-6);
}

QUICK_TEST(ramps_are_linear_between_stops) {
#define STOPS " --ramp 0:#003,0.5:#C2b280,0.75:#f00,0.75:#0f0,1:#fff"
  expect_pixel("--pack -1,-1,-1" STOPS, 0, 0, 0.2);
  expect_pixel("--pack 0.25,0.25,0.25" STOPS, 97 / 255.0, 89 / 255.0, 89.5 / 255);
  expect_pixel("--pack 0.75,0.75,0.75" STOPS, 0, 1, 0);
  expect_pixel("--pack 9,9,9" STOPS, 1, 1, 1);
  expect_pixel("--pack 1,0,0 --ramp 0.5:#123", 17 / 255.0, 34 / 255.0, 51 / 255.0);

  const char *zigzag = "0:#000";
  for (int stop = 1; stop <= 32; stop++)
    zigzag = text("%s,%g:%s", zigzag, stop / 32.0, stop % 2 ? "#fff" : "#000");
  const Pixels a = make_input("a.npy", 1, 3),
               bands = render("-i a.npy --ramp %s --channel b", zigzag);
  EACH_VALUE (a)
    expect_near(bands.values[i], fabs(remainder(32 * clamp(a.values[i]), 2)), 2e-6);
}

QUICK_TEST(channels_are_taken_packed_and_widened) {
  expect_pixel("--pack 0.1,0.2,0.3,0.4 --channel a", 0.4);
  expect_pixel("--pack 0.1,0.2,0.3 --channel a", 1);
  expect_pixel("--pack 0.1,0.2,0.3 --channel g --channel b", 0.2);
  expect_pixel("--pack 1,0,0 --as r --pack 0,1,0 --as g --pack 0,0,1 --as b --pack r,g,b,-2",
               0.2126, 0.7152, 0.0722, -2);
  expect_pixel("--pack 0.1,0.2,0.3,0.9 --as c --channel r --blend add with=c", 0.2, 0.3, 0.4);
  expect_pixel("--pack 0.5,0,0 --channel r --as g --pack 0.1,0.2,0.3,0.9 --blend add with=g", 0.6,
               0.7, 0.8, 0.9);
}

QUICK_TEST(blend_modes_follow_their_formulas) {
  const char *const modes[] = {"mix",    "add",     "subtract", "multiply",
                               "screen", "overlay", "min",      "max"};
  const Pixels first = make_input("a.npy", 1, 4), second = make_input("b.npy", 1, 5),
               mask = make_input("m.npy", 1, 6);
  for (int mode = 0; mode < LENGTH(modes); mode++) {
    const Pixels full = render("-i b.npy --as b -i a.npy --blend %s with=b", modes[mode]);
    const Pixels part =
        render("-i m.npy --as m -i b.npy --as b -i a.npy --blend %s with=b amount=0.7 mask=m",
               modes[mode]);
    EACH_VALUE (first) {
      const double a = first.values[i], b = second.values[i];
      const double results[] = {
          b,          a + b,         a - b,
          a * b,      a + b - a * b, a < 0.5 ? 2 * a * b : 1 - 2 * (1 - a) * (1 - b),
          fmin(a, b), fmax(a, b)};
      expect_near(full.values[i], results[mode], 4e-7);
      expect_near(part.values[i], a + 0.7 * mask.values[i] * (results[mode] - a), 6e-7);
    }
  }
}

QUICK_TEST(displace_reads_right_and_down) {
  const Pixels a = make_input("a.npy", 1, 7), by = make_input("by.npy", 3, 8);
  expect_same(window(a, 3, -3, 23, 19), render("--pack 1,0,0 --as by -i a.npy --displace 3 by=by"),
              "a whole shift");
  const Pixels moved = render("-i by.npy --as by -i a.npy --displace 30.5 by=by");
  for (int y = 0; y < a.height; y++)
    for (int x = 0; x < a.width; x++) {
      const double u = x + (2 * clamp(pixel(by, x, y)[0]) - 1) * 30.5,
                   v = y + (2 * clamp(pixel(by, x, y)[1]) - 1) * 30.5;
      double wanted = 0;
      for (int j = (int)floor(v); j <= floor(v) + 1; j++)
        for (int i = (int)floor(u); i <= floor(u) + 1; i++)
          wanted += *pixel(a, i, j) * (1 - fabs(u - i)) * (1 - fabs(v - j));
      expect_near(*pixel(moved, x, y), wanted, 1e-5);
    }
}

QUICK_TEST(normals_follow_central_differences) {
  const Pixels h = make_input("h.npy", 1, 9), normals = render("-i h.npy --normal-map");
  for (int y = 0; y < h.height; y++)
    for (int x = 0; x < h.width; x++) {
      const double scale = 0.05 * h.width / 2;
      const double n[3] = {(*pixel(h, x - 1, y) - *pixel(h, x + 1, y)) * scale,
                           (*pixel(h, x, y + 1) - *pixel(h, x, y - 1)) * scale, 1};
      for (int i = 0; i < 3; i++)
        expect_near(pixel(normals, x, y)[i], n[i] / hypot(hypot(n[0], n[1]), 1) / 2 + 0.5, 3e-7);
    }
}

TEST(flat_ground_a_gentle_ramp_and_a_dome) {
  const Pixels ramp = new_pixels(64, 64, 1), dome = new_pixels(64, 64, 1);
  for (int y = 0; y < 64; y++)
    for (int x = 0; x < 64; x++) {
      *pixel(ramp, x, y) = 0.5f + 0.01f * (float)x / 64;
      *pixel(dome, x, y) = (float)fmax(0, 1 - pow(hypot(x - 32, y - 32) / 30, 2));
    }
  save_npy("ramp.npy", ramp);
  save_npy("dome.npy", dome);
  for (int i = 0; i < LENGTH(backends); i++) {
    run_words("%s --size 2x1 --pack 0.3,0.3,0.3 --normal-map -o flat.r8", backends[i]);
    assert_memory_equal(read_file("flat.r8").data, ((uint8_t[]){128, 128, 255, 128, 128, 255}), 6);
    const Moments red =
        moments(render("%s -i ramp.npy --normal-map 1 --region 1,0,62x64", backends[i]), 0);
    expect_near(red.min, 0.495, 3e-6);
    expect_near(red.max, 0.495, 3e-6);
    assert_true(pixel(render("%s -i dome.npy --normal-map", backends[i]), 32, 12)[1] > 0.55);
    assert_true(pixel(render("%s -i dome.npy --normal-map y=down", backends[i]), 32, 12)[1] < 0.45);
  }
}

QUICK_TEST(filters_commute_with_rolling) {
  const char *const filters[] = {"--blur 2", "--blur 30", "--sharpen 1", "--normal-map",
                                 "--as a --displace 5 by=a"};
  save_npy("rolled.npy", window(make_input("a.npy", 1, 10), 9, 14, 23, 19));
  for (int i = 0; i < LENGTH(filters); i++)
    expect_same(window(render("-i a.npy %s", filters[i]), 9, 14, 23, 19),
                render("-i rolled.npy %s", filters[i]), filters[i]);
}

QUICK_TEST(a_marked_corner_survives_each_pass) {
  const Pixels marked = new_pixels(5, 3, 1);
  marked.values[0] = 1;
  save_npy("a.npy", marked);
  for (int i = 0; i < LENGTH(backends); i++) {
    const char *passes = "";
    for (int count = 0; count <= 3; count++, passes = text("%s --threshold 0.5", passes))
      expect_same(marked, render("%s -i a.npy %s", backends[i], passes), passes);
  }
}
