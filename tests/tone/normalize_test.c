// --normalize, against the range of the image.
#include "support.h"

QUICK_TEST(normalize_stretches_to_exactly_0_and_1) {
  for (int seed = 0; seed < 40; seed++) {
    const Pixels plain = render("--size 50x31 --seed %d", seed);
    const Pixels stretched = render("--size 50x31 --seed %d --normalize", seed);
    const Moments before = moments(plain, 0), after = moments(stretched, 0);
    expect(after.min == 0 && after.max == 1, "the range is %.9g..%.9g", after.min, after.max);
    for (size_t i = 0; i < plain.count; i++)
      expect_near(stretched.values[i], (plain.values[i] - before.min) / (before.max - before.min),
                  2e-7);
  }
}

TEST(a_normalized_region_is_a_crop_of_the_picture) {
  const char *job = "--size 200 --no-seamless --blur 2 --normalize --blur 1";
  const Pixels whole = render("%s", job);
  for (int backend = 0; backend < LENGTH(backends); backend++)
    expect_same(window(whole, 150, 20, 30, 40),
                render("%s --region 150,20,30x40 %s", job, backends[backend]), backends[backend]);
}

TEST(normalize_is_levels_with_the_printed_range) {
  const char *job = "--size 60 --slices 3 --sharpen 40";
  const char *ends = succeed(
      "gpunoise %s --stats | awk 'NR < 3 { printf \"%%s%%s\", $2, NR == 1 ? \",\" : \"\" }'", job);
  expect_same(render("%s --normalize", job), render("%s --levels %s", job, ends), ends);
}

TEST(normalize_has_one_range_for_colour_and_leaves_alpha) {
  const Pixels image = render("--size 1 --pack 0.2,0.3,0.6,0.9 --normalize");
  for (int i = 0; i < 4; i++)
    expect_near(image.values[i], ((const double[]){0, 0.25, 1, 0.9})[i], 1e-7);
}
