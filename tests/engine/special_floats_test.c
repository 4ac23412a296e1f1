// NaN, infinities, denormals and -0 give the same files and the same messages on every backend.
#include <float.h>

#include "support.h"

#include "chains.h"

static void save_row(const char *path, const float *values, int count) {
  const Pixels row = new_pixels(count, 1, 1);
  memcpy(row.values, values, (size_t)count * sizeof(float));
  save_npy(path, row);
}

static void expect_row(const char *words, const float *wanted, int count) {
  for (int i = 0; i < LENGTH(backends); i++)
    expect_same(render("%s %s", backends[i], words),
                (Pixels){count, 1, 1, 1, (size_t)count, (float *)wanted},
                text("%s %s", backends[i], words));
}

#define ROW(...) (const float[]){__VA_ARGS__}, LENGTH(((const float[]){__VA_ARGS__}))

QUICK_TEST(nan_stays_nan) {
  save_row("nan.npy", ROW(0, -NAN, 0.5f, 1));
  save_row("quarter.npy", ROW(0.25f, 0.25f, 0.25f, NAN));
  expect_row("-i nan.npy --normalize", ROW(0, NAN, 0.5f, 1));
  expect_row("-i nan.npy --levels 0,2", ROW(0, NAN, 0.25f, 0.5f));
  expect_row("-i nan.npy --levels 0.5,1 gamma=2", ROW(0, NAN, 0, 1));
  expect_row("-i nan.npy --threshold 0.5", ROW(0, 0, 1, 1));
  expect_row("-i nan.npy --normal-map 0 --channel b", ROW(NAN, NAN, NAN, 1));
  expect_row("-i quarter.npy --as q -i nan.npy --blend min with=q", ROW(0, 0.25f, 0.25f, NAN));
  expect_row("-i quarter.npy --as q -i nan.npy --blend max with=q", ROW(0.25f, 0.25f, 0.5f, NAN));
  for (int i = 0; i < LENGTH(backends); i++)
    assert_string_equal(
        succeed("gpunoise %s -i nan.npy --normalize -o a.r8 2>&1; od -An -tu1 a.r8", backends[i]),
        "gpunoise: warning: a.r8: 1 pixel with NaN or infinity, written as 0 or clamped\n"
        "   0   0 128 255\n");
}

QUICK_TEST(denormals_are_zero) {
  save_row("tiny.npy", ROW(-1e-40f, 1e-40f, -0.0f, 2 * FLT_MIN));
  expect_row("-i tiny.npy --threshold 0", ROW(1, 1, 1, 1));
  expect_row("-i tiny.npy --threshold 1e-40", ROW(1, 1, 1, 1));
  expect_row("-i tiny.npy --normalize", ROW(0, 0, 0, 1));
  // Every weight is under a half, so every product is a denormal.
  expect_row("--no-seamless -i tiny.npy --blur 1 --levels 0,1e-37 --region 0,0,3x1", ROW(0, 0, 0));
}

// A compiler that compares two values in place of their flushed difference finds them unequal.
TEST(denormal_differences_are_zero) {
  save_row("low.npy", ROW(2 * FLT_MIN, 2 * FLT_MIN, 2 * FLT_MIN));
  save_row("close.npy", ROW(2 * FLT_MIN, 2.5f * FLT_MIN, 2.25f * FLT_MIN));
  static const char *const formulas[] = {"v-low>0",        "low-v<0",       "v-low!=0",
                                         "1/(v-low)",      "sqrt(v-low)",   "log(v-low)",
                                         "pow(v-low,0.1)", "atan2(low-v,1)"};
  for (int i = 0; i < LENGTH(formulas); i++)
    expect_row(text("-i low.npy --as low -i close.npy --math %s", formulas[i]), ROW(0, 0, 0));
  // All three heights count as the sea, which erosion leaves alone.
  expect_row("-i close.npy --erode", ROW(2 * FLT_MIN, 2.5f * FLT_MIN, 2.25f * FLT_MIN));
}

TEST(statistics_handle_huge_tiny_and_infinite_values) {
  save_row("huge.npy", ROW(0x1p126f, NAN, 0x3p126f));
  save_row("tiny.npy", ROW(0x1p-120f, -1e-40f, 0x1p-120f, 0));
  save_row("endless.npy", ROW(1, -INFINITY, NAN));
  for (int i = 0; i < LENGTH(backends); i++)
    assert_string_equal(
        succeed("for f in huge tiny endless; do gpunoise %s -i $f.npy --stats | xargs; done",
                backends[i]),
        "min 8.507059e+37 max 2.5521178e+38 mean 1.7014118e+38 stddev 8.507059e+37\n"
        "min 0 max 7.523164e-37 mean 3.761582e-37 stddev 3.761582e-37\n"
        "min -inf max 1 mean -inf stddev nan\n");
}

// Only some files get NaN and infinities, which would spread and hide the denormals.
static void save_special_values(Random *random, const char *path, Pixels shape) {
  static const float specials[] = {NAN,      -NAN,   INFINITY, -INFINITY, FLT_MAX,
                                   -FLT_MAX, 1e-40f, -1e-40f,  FLT_MIN,   -0.0f};
  static const float scales[] = {1, 1, 1e-37f, 3e-38f, 1e-19f, 1e19f, 3e38f};
  enum { FIRST_SMALL = 6 };
  const Pixels image =
      new_pixels(shape.width, shape.height, below(random, 2) ? 1 : 3 + below(random, 2));
  const float scale = scales[below(random, LENGTH(scales))];
  const int first = below(random, 2) ? 0 : FIRST_SMALL, rarity = below(random, 2) ? 5 : 300;
  for (size_t i = 0; i < image.count; i++)
    image.values[i] = below(random, rarity) == 0
                          ? specials[first + below(random, LENGTH(specials) - first)]
                          : scale * (float)(1.25 * random_unit(random) - 0.25);
  save_npy(path, image);
}

static const char *any_special_chain(Random *random) {
  const char *job = any_picture(random);
  const Pixels shape = render("-i in.png");
  save_special_values(random, "a.npy", shape);
  save_special_values(random, "b.npy", shape);
  job = text("%s -i a.npy --as a --stats -i b.npy --as b --stats %s", job,
             ANY(random, "", "", "", "--threshold -1e-40", "--levels -1e-40,3e-38",
                 "--blend add with=a amount=1e-40", "--pack a,1e-40,b"));
  return add_any_steps(random, job, 1 + below(random, 4));
}

TEST(random_chains_agree_on_special_floats) {
  uint32_t i = 0, written = 0, warned = 0;
  // A short series goes on until it has met a warning too.
  for (; i < chain_count() || (warned == 0 && i < 100); i++, end_test(NULL)) {
    Random random = random_start(first_chain() + i, 1);
    const char *chain = any_special_chain(&random), *job = text("%s -o out.r32 -o out.r16", chain);
    const char *wanted = try_words("%s --vector scalar", job);
    const bool has_files = !strstr(wanted, "error: ");
    written += has_files;
    warned += strstr(wanted, "warning: ") != NULL;
    if (has_files) {
      succeed("cat out.r32 out.r16 >wanted");
      const Bytes floats = read_file("out.r32");
      expect_same_from_twin(chain, floats.data, floats.size);
    }
    for (int k = 0; k < LENGTH(backends); k++) {
      const char *told = try_words("%s %s", job, backends[k]);
      expect(strcmp(told, wanted) == 0, "%s %s says\n%s and not\n%s", job, backends[k], told,
             wanted);
      const Outcome compared =
          has_files ? shell("cat out.r32 out.r16 | cmp - wanted") : (Outcome){0};
      expect(compared.status == 0, "chain %u, %s %s: %s", first_chain() + i, job, backends[k],
             compared.out);
    }
  }
  assert_true(written > i / 2 && warned > 0);
}
