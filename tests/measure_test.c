// --stats and --normalize.
#include <cJSON.h>

#include "support.h"

static void expect_stats(const char *json, Pixels image) {
  const char *const names[] = {"min", "max", "mean", "stddev"};
  double found[4][4] = {0};
  int counts[4];
  cJSON *report = cJSON_Parse(json);
  for (int i = 0; i < 4; i++) {
    const cJSON *list = cJSON_GetObjectItem(report, names[i]);
    counts[i] = cJSON_GetArraySize(list);
    for (int channel = 0; channel < image.channels; channel++)
      found[channel][i] = cJSON_GetNumberValue(cJSON_GetArrayItem(list, channel));
  }
  cJSON_Delete(report);
  for (int channel = 0; channel < image.channels; channel++) {
    const Moments wanted = moments(image, channel);
    assert_int_equal(counts[channel], image.channels);
    expect_near((float)found[channel][0], wanted.min, 0);
    expect_near((float)found[channel][1], wanted.max, 0);
    expect_near(found[channel][2], wanted.mean, 3e-7);
    expect_near(found[channel][3], wanted.deviation, 3e-7);
  }
}

TEST(stats_match_sums_in_double_precision) {
  const char *const jobs[] = {"--size 1", "--size 9x65", "--size 1200x1000 --noise white",
                              "--size 300x200 --work-tile 23",
                              "--size 64 --noise white --blur 50"}; // Nearly flat.
  for (int i = 0; i < LENGTH(jobs); i++)
    for (int backend = 0; backend < LENGTH(backends); backend++)
      expect_stats(succeed("gpunoise %s %s --stats --json", jobs[i], backends[backend]),
                   render("%s", jobs[i]));
}

TEST(stats_cover_the_picture_whatever_the_region) {
  expect_stats(succeed("gpunoise --size 80 --region 500,3,4x4 --no-seamless --stats --json"),
               render("--size 80 --no-seamless"));
}

TEST(each_stats_reports_the_image_at_its_place) {
  const char *both = succeed("gpunoise --size 80 --stats --blur 3 --stats --json");
  expect_stats(both, render("--size 80"));
  expect_stats(strchr(both, '\n'), render("--size 80 --blur 3"));
  assert_string_equal(succeed("gpunoise --size 1 --normalize --stats"),
                      "min    0.5\nmax    0.5\nmean   0.5\nstddev 0\n");
}

TEST(normalize_stretches_to_exactly_0_and_1) {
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

GROUP(measure, CASE(stats_match_sums_in_double_precision),
      CASE(stats_cover_the_picture_whatever_the_region),
      CASE(each_stats_reports_the_image_at_its_place), CASE(normalize_stretches_to_exactly_0_and_1),
      CASE(a_normalized_region_is_a_crop_of_the_picture))
