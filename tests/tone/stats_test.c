// --stats, against sums in double precision.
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
  const char *const jobs[] = {"--size 1",
                              "--size 9x65",
                              "--size 1200x1000 --noise white",
                              "--size 300x200 --work-tile 23",
                              "--size 40x30 --slices 5 --normal-map",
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

QUICK_TEST(each_stats_step_reports_the_image_before_it) {
  const char *both = succeed("gpunoise --size 80 --stats --blur 3 --stats --json");
  expect_stats(both, render("--size 80"));
  expect_stats(strchr(both, '\n'), render("--size 80 --blur 3"));
  assert_string_equal(succeed("gpunoise --size 1 --normalize --stats"),
                      "min    0.5\nmax    0.5\nmean   0.5\nstddev 0\n");
}

TEST(reductions_skip_nan_and_handle_extremes) {
  const float values[] = {NAN, -0.0f, 3e38f, NAN, -3e38f, 1e-30f, 2e-30f, 3e-30f, 1, INFINITY};
  save_npy("nan.npy", (Pixels){2, 1, 1, 1, 2, (float *)values});
  save_npy("huge.npy", (Pixels){4, 1, 1, 1, 4, (float *)values + 1});
  save_npy("tiny.npy", (Pixels){3, 1, 1, 1, 3, (float *)values + 5});
  save_npy("infinite.npy", (Pixels){2, 1, 1, 1, 2, (float *)values + 8});
  for (int i = 0; i < LENGTH(backends); i++) {
    assert_string_equal(
        succeed("gpunoise %s -i nan.npy --stats --json | cut -d, -f1-4", backends[i]),
        "{\"min\":[0],\"max\":[0],\"mean\":[0],\"stddev\":[0]\n");
    expect_near(render("%s -i huge.npy --normalize", backends[i]).values[0], 0.5, 1e-6);
    expect_near(render("%s -i tiny.npy --normalize", backends[i]).values[1], 0.5, 1e-6);
    expect_error(1, text("%s -i infinite.npy --normalize -o a.png", backends[i]),
                 "no finite range");
  }
}
