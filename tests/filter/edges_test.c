// How filters treat the picture's edges. They wrap an image that tiles, and clamp one that does
// not.
#include "step_values.h"

TEST(an_enlarged_ramp_starts_at_black) {
  copy_inputs();
  const char *const jobs[] = {
      "-i ramp.png -o a.png size=256", "-i ramp.png -o a.png size=256 filter=cubic",
      "-s 256 -i ramp.png fit=stretch -o a.png", "-i ramp.png --invert --invert -o a.png size=256"};
  for (int i = 0; i < LENGTH(jobs); i++) {
    const Pixels found = decode_output("%s", jobs[i]);
    expect_pixel(found, 0, 9, "0", 0);
    expect_pixel(found, 255, 9, "252", 0);
  }
}

QUICK_TEST(a_blur_repeats_the_edge_as_imagemagick_does) {
  copy_inputs();
  succeed("convert ramp.png -virtual-pixel edge -gaussian-blur 0x3 -depth 16 wanted.png");
  expect_near(largest_difference(decode_output("-i ramp.png --blur 3 -o a.png depth=16"),
                                 decode("wanted.png")),
              0, 0.1);
}

TEST(normals_keep_the_full_slope_at_the_border) {
  copy_inputs();
  const double slope = 0.5 * 64 * 4 / 255, red = 255 * (0.5 - 0.5 * slope / hypot(1, slope));
  const char *const settings[] = {"", "--no-seamless"};
  for (int i = 0; i < LENGTH(settings); i++) {
    const Moments found =
        moments(decode_output("%s -i ramp.png --normal-map 0.5 -o a.png depth=16", settings[i]), 0);
    expect_near(found.min, red, 0.01);
    expect_near(found.max, red, 0.01);
  }
}

// The image slopes along both axes, so it tiles along neither.
static void save_slope(void) {
  run_words("-s 48x40 --noise octaves=2 --math 0.4*x+0.4*y+0.2*v -o slope.npy");
}

TEST(every_filter_clamps_a_file_that_does_not_tile) {
  save_slope();
  const char *const steps[] = {"--blur 2",
                               "--blur 12",
                               "--sharpen 2",
                               "--normal-map 0.2",
                               "--ao 0.5",
                               "--as h --displace 9 by=h",
                               "--threshold 0.5 --distance 9 signed=1",
                               "--erode",
                               "--lightmap 0.5"};
  for (int i = 0; i < LENGTH(steps); i++) {
    const Pixels found = render("-i slope.npy %s", steps[i]);
    const double miss =
        largest_difference(found, render("--no-seamless -i slope.npy %s", steps[i]));
    expect(miss < 1e-6, "%s is off by %g", steps[i], miss);
    expect(largest_difference(found, render("--seamless -i slope.npy %s", steps[i])) > 0.01,
           "--seamless does not wrap %s", steps[i]);
    for (int k = 1; k < LENGTH(backends); k++)
      expect_same(found, render("%s --work-tile 16 -i slope.npy %s", backends[k], steps[i]),
                  steps[i]);
    expect_same(window(found, -70, 31, 100, 20),
                render("-i slope.npy %s --region -70,31,100x20", steps[i]), steps[i]);
  }
}

TEST(a_file_may_wrap_along_one_axis_only) {
  run_words("-s 48 --math 0.5*x+0.25+0.25*sin(2*pi*y) -o in.npy");
  const Pixels found = render("-i in.npy --blur 3"),
               wrapped = render("--seamless -i in.npy --blur 3");
  expect_near(*pixel(found, 24, 0), *pixel(wrapped, 24, 0), 1e-6);
  assert_true(*pixel(found, 0, 24) < *pixel(wrapped, 0, 24) - 0.1);
  // This image tiles horizontally, so shadows and flow cross the side edges and commute with a
  // shift.
  run_words("-s 48 --math 0.3*y+0.6*(abs(x-0.9)<0.05) -o wall.npy");
  const char *light = "--lightmap 0.5 sun=270,20 sky=0 bounces=0", *move = "--transform move=0.5,0";
  const Pixels lit = render("-i wall.npy %s %s", light, move);
  expect_near(largest_difference(lit, render("-i wall.npy %s %s", move, light)), 0, 1e-5);
  assert_true(largest_difference(lit, render("--seamless -i wall.npy %s %s", light, move)) > 0.05);
  const char *const steps[] = {light, "--erode",
                               "--as s --reaction-diffusion start=s steps=9 dt=0.1"};
  for (int i = 0; i < LENGTH(steps); i++)
    for (int k = 1; k < LENGTH(backends); k++)
      expect_same(render("-i wall.npy %s", steps[i]),
                  render("%s -i wall.npy %s", backends[k], steps[i]), steps[i]);
  const Pixels flow = render("--backend gpu --pack 0.5,0.5,0 --as wind -i wall.npy --fluid 24 "
                             "dt=0.0416666667 velocity=wind");
  expect_near(largest_difference(flow, render("-i wall.npy %s", move)), 0, 0.02);
}

TEST(a_file_that_tiles_or_joins_an_image_that_does_is_wrapped) {
  save_slope();
  run_words("-s 48x40 -o noise.npy");
  expect_same(render("-i noise.npy --blur 3"), render("-s 48x40 --blur 3"), "a file that tiles");
  const char *job = "-i slope.npy --as slope --noise --math v*slope --blur 3";
  expect_same(render("%s", job), render("--seamless %s", job), "combined");
  expect_same(render("-i slope.npy --transform move=0.5,0.5"),
              window(render("-i slope.npy"), 24, 20, 48, 40), "moved");
}

TEST(a_region_past_a_whole_picture_step_is_refused) {
  const char *const steps[] = {"--erode", "--scatter 4", "--lightmap", "--equalize",
                               "--erode --blur 2"};
  for (int i = 0; i < LENGTH(steps); i++) {
    expect_error(2, text("--no-seamless --region 128,0,128x128 --size 128 %s -o a.png", steps[i]),
                 "--tiles");
    run_words("--no-seamless --region 8,0,8x8 --size 16 %s -o a.png", steps[i]);
  }
  save_slope();
  expect_error(2, "--no-seamless --region 48,0,48x40 -i slope.npy --erode -o a.png", "--tiles");
}

QUICK_TEST(filters_commute_with_a_wrapped_shift) {
  const char *const filters[] = {"--blur 2", "--blur 30", "--sharpen 1", "--normal-map",
                                 "--as a --displace 5 by=a"};
  save_npy("rolled.npy", window(save_random_input("a.npy", 1, 10), 9, 14, 23, 19));
  for (int i = 0; i < LENGTH(filters); i++)
    expect_same(window(render("-i a.npy %s", filters[i]), 9, 14, 23, 19),
                render("-i rolled.npy %s", filters[i]), filters[i]);
}
