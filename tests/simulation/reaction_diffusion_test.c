// --reaction-diffusion, against the Gray-Scott model in double precision.
#include "support.h"

enum { WIDTH = 70, HEIGHT = 53 }; // Larger than a work group, and not a multiple of it.

QUICK_TEST(gray_scott_agrees_with_doubles) {
  run_words("--size %dx%d --frequency 5 --levels 0.3,0.7 -o map.npy --threshold 0.6 "
            "--ramp 0:#ff0000,1:#804000 -o start.npy",
            WIDTH, HEIGHT);
  const char *const cases[][2] = {
      {"steps=203 feed=0.034 kill=map:0.063..0.063", "check_constant_rates"},
      // Some of these rates are chaotic, and over 200 steps would turn any rounding into 1e-2.
      {"steps=51 feed=map:0.06..0.02 kill=map:0..0.07 du=0.3 dv=0.12 dt=0.7 --no-seamless",
       "check_mapped_rates"}};
  for (int i = 0; i < LENGTH(cases); i++) {
    for (int stage = 0; stage < LENGTH(backends); stage++)
      run_words("%s -i map.npy --as map -i start.npy --as s --reaction-diffusion start=s "
                "field=state %s -o %d.npy",
                backends[stage], cases[i][0], stage);
    run_python("%s", cases[i][1]);
  }
}

TEST(every_preset_fills_the_picture) {
  skip_if_sanitized();
  const char *const presets[] = {"coral", "spots", "stripes", "worms", "maze", "holes", "waves"};
  for (int i = 0; i < LENGTH(presets); i++) {
    const Pixels pattern = render("--size 96x64 --reaction-diffusion %s", presets[i]);
    for (int part = 0; part < 6; part++) {
      const Moments spread = moments(window(pattern, part % 3 * 32, part / 3 * 32, 32, 32), 0);
      expect(spread.max > 0.15 && spread.deviation > 0.015, "%s is empty in part %d", presets[i],
             part);
    }
  }
}

TEST(bad_runs_are_refused_or_reported) {
  // 2 / (8 x 0.2097 + 0.0545) is 1.15467.
  expect_error(2, "--reaction-diffusion dt=1.2 -o a.png", "the limit is 1.154,");
  expect_error(2, "--reaction-diffusion dv=1 feed=0 kill=0 -o a.png", "the limit is 0.25,");
  expect_error(2, "--reaction-diffusion feed=map:0.1 -o a.png", "as in map:0.03..0.06");
  expect_error(2, "--reaction-diffusion kill=map:0..1 -o a.png", "no image is named map");
  expect_error(2, "--backend cpu --nbody -o a.png", "--nbody: it needs OpenGL");
  expect_error(2, "--size 100000 --reaction-diffusion -o a.png", "at most 2^30 pixels");
  expect_error(2, "--size 100000 --nbody -o a.png", "the device's images end at");
  expect_error(2, "--size 1024 --slices 2000 --nbody -o a.npy", "with all the slices");
  expect_error(1, "--size 8 --pack 9,9,0 --as s --reaction-diffusion start=s steps=50 -o a.png",
               "--reaction-diffusion: the run blew up");
  const Outcome flat = shell("gpunoise --size 32 --seeds 3,4 --reaction-diffusion kill=0.2 "
                             "steps=200 -o {seed}.png && test -s 4.png");
  assert_int_equal(flat.status, 0);
  expect_contains(flat.err,
                  "warning: seed 4: --reaction-diffusion: the run ended as a flat picture");
  assert_string_equal(shell("gpunoise --size 32 --reaction-diffusion steps=200 -o a.png").err, "");
}

TEST(a_side_may_be_longer_than_other_algorithms_allow) {
  const Pixels found = render("--size 70000x4 --reaction-diffusion steps=20");
  assert_true(moments(found, 0).deviation > 0.01);
}
