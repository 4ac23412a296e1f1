// Resizing inputs (fit=) and outputs (size=), with colour weighted by alpha.
#include "support.h"

#include "chains.h"

// The weight of source pixel `i` in output pixel `at`, along one axis.
static double share(int64_t i, int64_t at, int from, int to) {
  const double scale = (double)from / to, start = (double)at * scale;
  if (from < to)
    return fmax(0, 1 - fabs(start + scale / 2 - ((double)i + 0.5)));
  return fmax(0, fmin(start + scale, (double)i + 1) - fmax(start, (double)i)) / scale;
}

static int64_t inside(int64_t at, int size, bool wraps) {
  return wraps ? at : at < 0 ? 0 : at >= size ? size - 1 : at;
}

static Pixels resampled(Pixels image, int width, int height, bool wraps) {
  const Pixels result = new_pixels(width, height, image.channels);
  for (size_t n = 0; n < result.count; n++) {
    const int64_t x = (int64_t)n / image.channels % width, y = (int64_t)n / image.channels / width;
    double sum = 0;
    for (int64_t j = y * image.height / height - 1; j <= (y + 1) * image.height / height + 1; j++)
      for (int64_t i = x * image.width / width - 1; i <= (x + 1) * image.width / width + 1; i++)
        sum += share(i, x, image.width, width) * share(j, y, image.height, height) *
               pixel(image, inside(i, image.width, wraps),
                     inside(j, image.height, wraps))[n % image.channels];
    result.values[n] = (float)sum;
  }
  return result;
}

static Pixels written(const char *words) {
  run_words("%s", words);
  return render("-i out.npy");
}

static int any_side(Random *random) {
  return 1 + below(random, below(random, 4) ? 70 : below(random, 2) ? 3 : 700);
}

TEST(resized_inputs_and_outputs_match_a_reference_on_every_backend) {
  Random random = random_start(1, 0);
  for (int i = 0; i < (is_long_run() ? 300 : IS_SANITIZED ? 8 : 30); i++, end_test(NULL)) {
    const char *from = text("%dx%d", any_side(&random), any_side(&random));
    const int width = any_side(&random), height = any_side(&random);
    const char *edges = i % 2 ? "--seamless" : "--no-seamless";
    run_words("-s %s --noise white %s -o in.npy", from, i % 3 ? "" : "--ramp fire");
    const Pixels wanted = resampled(render("-i in.npy"), width, height, i % 2);
    const char *fitted = text("%s -s %dx%d -i in.npy fit=stretch", edges, width, height);
    const Pixels found = render("%s --vector scalar", fitted);
    expect(largest_difference(found, wanted) < 2e-6, "%s from %s is off by %g", fitted, from,
           largest_difference(found, wanted));
    for (int k = 0; k < LENGTH(backends); k++) {
      const char *how = text("%s --work-tile %s", backends[k], ANY(&random, "auto", "16", "37"));
      expect_same(found, render("%s %s", fitted, how), text("%s %s from %s", fitted, how, from));
      expect_same(found,
                  written(text("%s %s -i in.npy -o out.npy size=%dx%d", how, edges, width, height)),
                  how);
    }
    if (i % 2)
      expect_same(window(found, -(INT64_C(1) << 39) - 3, 77, 50, 9),
                  render("%s --region -549755813891,77,50x9", fitted), "a far region");
  }
}

TEST(a_long_row_is_resampled_without_drift) {
  run_words("-s 100003x1 --noise white -o in.npy");
  const Pixels image = render("-i in.npy");
  const int widths[] = {99991, 250007};
  for (int i = 0; i < LENGTH(widths); i++)
    for (int k = 0; k < LENGTH(backends); k++)
      expect_near(
          largest_difference(render("%s -s %dx1 -i in.npy fit=stretch", backends[k], widths[i]),
                             resampled(image, widths[i], 1, true)),
          0, 1e-6);
}

QUICK_TEST(an_input_may_cover_or_repeat) {
  run_words("-s 30x12 --noise white -o in.npy");
  const Pixels image = render("-i in.npy");
  expect_same(render("-s 12 -i in.npy fit=cover"), window(image, 9, 0, 12, 12), "a crop");
  expect_near(largest_difference(render("-s 10x2 -i in.npy fit=cover"),
                                 resampled(window(image, 0, 3, 30, 6), 10, 2, true)),
              0, 1e-6);
  expect_same(render("-s 70x9 -i in.npy fit=repeat"), window(image, 0, 0, 70, 9), "repeats");
  expect_same(render("-s 70x9 -i in.npy fit=repeat --region 60,5,30x9"),
              window(window(image, 0, 0, 70, 9), 60, 5, 30, 9), "its period");
  expect_same(render("-s 7 --no-seamless -i in.npy fit=repeat --region -9,-9,50x50"),
              window(image, -9, -9, 50, 50), "endless repeats");
  expect_error(1, "-s 8 -i in.npy -o a.png", "add fit=stretch");
}

TEST(a_large_picture_shrinks_to_one_pixel_in_little_memory) {
  const char *job = "-s 2048 --math rgb(x,x*y,0.25) --usage data";
  for (int i = 0; i < LENGTH(backends); i++) {
    run_words("%s --memory 16M %s -o out.npy size=1", backends[i], job);
    const float *mean = render("-i out.npy").values;
    expect_near(mean[0], 0.5, 1e-4);
    expect_near(mean[1], 0.25, 1e-4);
    expect_near(mean[2], 0.25, 1e-4);
  }
  assert_string_equal(succeed("gpunoise -s 8192 --ramp fire -o - format=r8 size=1 | wc -c"), "3\n");
}

QUICK_TEST(the_size_key_applies_to_each_file) {
  run_words("-s 96 --blur 1 -o whole.npy size=32 -o full.npy");
  run_words("-s 96 --blur 1 --tiles 2x2 -o {x}{y}.npy size=16");
  expect_same(render("-i 10.npy"), window(render("-i whole.npy"), 16, 0, 16, 16), "a tile");
  expect_same(render("-i full.npy"), render("-s 96 --blur 1"), "a later output");
  expect_same(written("-s 96 --blur 1 --region -48,3,192x48 -o out.npy size=64x16"),
              window(render("-i whole.npy"), -16, 1, 64, 16), "a region");
  expect_error(2, "-s 96 --region 1,0,96x96 -o a.png size=32", "to whole pixels");
  expect_error(2, "-s 97 --tiles 2x2 --overlap 1 -o {x}{y}.png size=8", "cannot go with --overlap");
  expect_error(2, "--backend gpu -s 40000x2 -o a.png size=1",
               "-o a.png: one pixel would average more");
  expect_error(2, "-s 8 -o a.tga size=70000x1", "at most 65535 a side");
}

static double linear(double value) {
  return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

TEST(colours_average_in_linear_light_by_their_alpha) {
  run_words("-s 40 --noise white --as r --noise white --as g --noise white --levels 0.3,1 --as a "
            "--blend add with=g amount=3 --as b --pack r,g,b,a -o in.npy");
  const Pixels weighed = render("-i in.npy");
  for (size_t i = 0; i < weighed.count; i++)
    if (i % 4 < 3)
      weighed.values[i] = (float)linear(weighed.values[i]) * weighed.values[i | 3];
  const Pixels wanted = resampled(weighed, 9, 9, true);
  const Pixels found = written("-i in.npy -o out.npy size=9 usage=color");
  for (size_t i = 0; i < found.count; i++)
    expect_near(i % 4 < 3 ? linear(found.values[i]) * found.values[i | 3] : found.values[i],
                wanted.values[i], 1e-5 * wanted.values[i]);
  for (int k = 1; k < LENGTH(backends); k++)
    expect_same(found, written(text("%s -i in.npy -o out.npy size=9 usage=color", backends[k])),
                backends[k]);
  // Half black and half white gives half the light. Fully transparent pixels keep their colour.
  save_npy("pair.npy", (Pixels){2, 1, 4, 1, 8, (float[]){0, 1, 0, 0, 1, 1, 0, 0}});
  assert_string_equal(
      succeed("gpunoise -i pair.npy -o - format=r8 size=1 usage=color | od -An -tu1 | xargs"),
      "188 255 0 0\n");
}

TEST(resized_normals_have_unit_length) {
  const char *job = "-s 60 --noise white --normal-map 0.1 -o out.npy size=25";
  const Pixels plain = written(job), found = written(text("%s usage=normal", job));
  for (size_t i = 0; i < found.count; i++) {
    const float *mean = plain.values + i / 3 * 3;
    const double length = hypot(hypot(mean[0] - 0.5, mean[1] - 0.5), mean[2] - 0.5);
    expect_near(2 * found.values[i] - 1, (plain.values[i] - 0.5) / length, 1e-5);
  }
  for (int k = 1; k < LENGTH(backends); k++)
    expect_same(found, written(text("%s %s usage=normal", backends[k], job)), backends[k]);
  expect_error(2, "-s 8 -o a.png usage=normal", "needs a normal map");
}

// C's own division is the reference.
TEST(premultiplied_alpha_is_divided_out_exactly) {
  Random random = random_start(2, 0);
  const Pixels stored = new_pixels(64, 64, 4), wanted = new_pixels(64, 64, 4);
  for (size_t i = 0; i < stored.count; i++)
    stored.values[i] =
        i < 8 ? (float)(i % 4 < 3)
              : ldexpf((float)random_unit(&random) + 1, below(&random, 30) + (i < 800 ? 97 : -30));
  for (size_t i = 0; i < stored.count; i++)
    wanted.values[i] =
        i % 4 < 3 && i >= 8 ? stored.values[i] / stored.values[i | 3] : stored.values[i];
  save_npy("in.npy", stored);
  for (int k = 0; k < LENGTH(backends); k++)
    expect_same(wanted, render("%s -i in.npy alpha=premultiplied", backends[k]), backends[k]);
  expect_same(written("-s 2 --math rgba(x<0.5,0,0,x<0.5) -o out.npy alpha=premultiplied size=1"),
              render("-s 1 --pack 0.5,0,0,0.5"), "the mean of what the file holds");
  expect_same(written("-s 1 --pack 1,0.5,0,0.5 -o out.npy alpha=premultiplied"),
              (Pixels){1, 1, 4, 1, 4, (float[]){0.5f, 0.25f, 0, 0.5f}}, "multiplied");
}

TEST(a_weighted_blur_leaves_no_dark_rim) {
  const char *sprite = "-s 32 --threshold 0.6 --as a --pack a,a,a,a --blur 1";
  const Pixels plain = render("%s", sprite);
  for (int k = 0; k < LENGTH(backends); k++) {
    const Pixels found = render("%s %s alpha=weighted", backends[k], sprite);
    for (size_t i = 0; i < found.count; i++)
      assert_true(found.values[i] == (i % 4 == 3 ? plain.values[i] : plain.values[i] > 0));
  }
  assert_true(moments(plain, 3).min == 0 && moments(plain, 3).max > 0.5);
}

TEST(an_atlas_has_the_columns_that_it_is_given) {
  const Pixels volume = render("-s 6x4 --slices 5");
  for (int k = 0; k < LENGTH(backends); k++) {
    run_words("%s -s 6x4 --slices 5 -o square.exr -o row.exr columns=5 -o tall.exr columns=2",
              backends[k]);
    const Pixels row = render("-i row.exr"), tall = render("-i tall.exr");
    assert_true(row.width == 30 && row.height == 4 && tall.height == 12 &&
                render("-i square.exr").width == 18);
    for (int64_t z = 0; z < 5; z++) {
      expect_same(window(row, 6 * z, 0, 6, 4), slice_of(volume, (int)z), "in a row");
      expect_same(window(tall, z % 2 * 6, z / 2 * 4, 6, 4), slice_of(volume, (int)z),
                  "in two columns");
    }
  }
  expect_error(2, "--slices 4 -o a.npy columns=2", "columns= lays out an atlas");
}
