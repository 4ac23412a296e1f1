// --noise with map=sphere, which must be evenly spread over a globe.
#include "support.h"

static const char *const kinds[] = {"perlin", "value", "simplex", "cellular", "perlin warp=0.5"};

// The noise's gradient is as large eastward as southward, and as large at a pole as at the equator.
TEST(sphere_noise_is_isotropic_at_every_latitude) {
  skip_if_sanitized();
  for (int i = 0; i < LENGTH(kinds); i++) {
    succeed("gpunoise -s 256x128 --seeds 1..24 --noise %s map=sphere frequency=24 octaves=1 "
            "-o {seed}.npy",
            kinds[i]);
    run_python("check_gradients");
  }
}

QUICK_TEST(an_endless_globe_goes_on_over_the_poles) {
  for (int i = 0; i < LENGTH(kinds); i++) {
    const char *job = text("-s 64x32 --noise %s map=sphere octaves=2", kinds[i]);
    const Pixels map = render("%s", job),
                 beyond = render("%s --no-seamless --region -64,-32,64x32", job);
    expect_same(map, render("%s --no-seamless --region 640000000000,-6400,64x32", job), job);
    for (int y = 0; y < 32; y++)
      for (int x = 0; x < 64; x++)
        expect_near(*pixel(beyond, x, 31 - y), *pixel(map, x + 32, y), 1e-4);
  }
}

TEST(sphere_noise_scales_loops_and_follows_the_seed) {
  expect_same_at_another_size("--noise map=sphere octaves=3", 256, 0.002);
  expect_seeded("--noise map=sphere frequency=40", "");
  expect_any_width("--noise simplex map=sphere warp=1 octaves=2");
  const Pixels frames = render("-s 32x16 --slices 64 --noise map=sphere octaves=1");
  assert_true(correlation(slice_of(frames, 63), slice_of(frames, 0)) > 0.8);
  assert_true(correlation(slice_of(frames, 32), slice_of(frames, 0)) < 0.6);
  expect_error(2, "--noise white map=sphere -o a.png", "map=sphere is for perlin");
}

// Each feature searches a neighbourhood of a different size.
TEST(cellular_features_on_a_sphere_share_their_cells) {
  const char *noise = "--noise cellular map=sphere distance=manhattan octaves=1 layer=0 feature=";
  const Pixels rest =
      render("-s 64x32 %sf1 --as a %sf2 --as b %sedge --math abs(b-a-v)", noise, noise, noise);
  expect_near(moments(rest, 0).max, 0, 1e-5);
}

TEST(a_filter_does_not_mix_the_poles) {
  const Pixels north = render("-s 64x32 --noise map=sphere --math v*(y<0.5) --blur 2");
  expect_pixel(north, 32, 31, "0", 0);
}
