// --shape, against closed-form areas and a count of samples.
#include "support.h"

QUICK_TEST(shape_areas_match_their_closed_forms) {
  const struct {
    const char *words;
    double area;
  } cases[] = {
      {"circle", M_PI * 0.16},
      {"circle size=0.9x0.2 rotate=31", M_PI * 0.45 * 0.1},
      {"circle soft=1", M_PI * 0.16 / 3},
      {"circle soft=0.5", M_PI * (0.16 + 0.08 + 0.04) / 3},
      {"box size=0.333x50%", 0.333 * 0.5},
      {"box size=0.5x0.001 rotate=17", 0.0005},
      {"box size=0.6 soft=1 rotate=45", 0.36 / 3},
      {"polygon", 3 * 0.16 * sin(M_PI / 3)},
      {"polygon sides=3 rotate=10", 1.5 * 0.16 * sin(2 * M_PI / 3)},
      {"polygon sides=256", M_PI * 0.16},
      {"star", 5 * 0.4 * 0.2 * sin(M_PI / 5)},
      {"star sides=8 inner=0.7 soft=1", 8 * 0.4 * 0.28 * sin(M_PI / 8) / 3},
  };
  // A shape that crosses the wrap keeps its whole area.
  for (int i = 0; i < LENGTH(cases); i++)
    for (int moved = 0; moved < 2; moved++) {
      const char *job = text("-s 255 --shape %s %s", cases[i].words, moved ? "at=0.93,-0.02" : "");
      const Moments got = moments(render("%s", job), 0);
      expect(fabs(got.mean / cases[i].area - 1) < 0.003 && got.min == 0 && got.max <= 1,
             "%s covers %g, not %g", job, got.mean, cases[i].area);
    }
  expect_near(moments(render("-s 200x100 --shape circle size=0.4"), 0).mean, M_PI * 0.08, 1e-4);
  expect_near(moments(render("-s 128 --no-seamless --shape circle at=0,0"), 0).mean, M_PI * 0.04,
              1e-4);
  assert_true(moments(render("-s 16 --shape circle size=0"), 0).max < 0.01);
}

// The reference tests 64 samples a pixel against each polygon and its wrapped copies.
TEST(edge_pixels_match_supersampled_coverage) {
  run_words("-s 96x40 --shape star size=0.7x0.5 at=0.1,0.8 rotate=25 inner=0.6 -o star.npy");
  run_words("-s 96x40 --shape box size=1.3x0.1 at=0.4,0.3 rotate=-20 -o box.npy");
  run_words("-s 96x40 --shape polygon sides=3 size=0.3 -o triangle.npy");
  run_python("check_coverage");
}

TEST(soft_edges_fall_linearly) {
  const Pixels got = render("-s 101 --shape circle size=1 soft=0.5");
  for (int x = 51; x < 100; x++)
    expect_near(*pixel(got, x, 50), fmin((1 - (x - 50) / 50.5) / 0.5, 1), 0.005);
}

TEST(shape_scales_wraps_and_checks_its_keys) {
  expect_same_at_another_size("--shape star soft=0.1 at=0.2,0.1 rotate=7", 256, 0.002);
  expect_any_width("--shape star rotate=20");
  expect_any_width("--shape circle soft=0.3");
  const int sizes[][2] = {{32, 32}, {96, 40}, {1009, 1009}};
  for (int i = 0; i < LENGTH(sizes); i++) {
    const int width = sizes[i][0], height = sizes[i][1];
    const char *job = text("-s %dx%d --shape star rotate=40", width, height);
    const Pixels moved = render("%s at=%.12f,%.12f", job, 0.5 + 13.0 / width, 0.5 + 17.0 / height);
    assert_true(largest_difference(window(render("%s", job), -13, -17, width, height), moved) <
                1e-3);
  }
  expect_error(2, "--shape circle sides=5 -o a.png", "sides is a key of polygon and star only");
  expect_error(2, "--shape polygon inner=0.5 -o a.png", "inner is a key of star only");
}

TEST(round_corners_take_their_area) {
  const Pixels got = render("-s 300 --shape box size=0.8x0.4 round=0.1 rotate=25");
  expect_near(moments(got, 0).mean, 0.32 - (4 - M_PI) * 0.01, 1e-4);
  expect_near(
      largest_difference(render("-s 99 --shape box round=1"), render("-s 99 --shape circle")), 0,
      1e-4);
  expect_error(2, "--shape star round=0.1 -o a.png", "box only");
}
