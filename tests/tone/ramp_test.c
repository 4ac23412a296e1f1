// --ramp, against linear interpolation between its stops.
#include "step_values.h"

QUICK_TEST(ramps_are_linear_between_stops) {
#define STOPS " --ramp 0:#003,0.5:#C2b280,0.75:#f00,0.75:#0f0,1:#fff"
  expect_one_pixel("--pack -1,-1,-1" STOPS, 0, 0, 0.2);
  expect_one_pixel("--pack 0.25,0.25,0.25" STOPS, 97 / 255.0, 89 / 255.0, 89.5 / 255);
  expect_one_pixel("--pack 0.75,0.75,0.75" STOPS, 0, 1, 0);
  expect_one_pixel("--pack 9,9,9" STOPS, 1, 1, 1);
  expect_one_pixel("--pack 1,0,0 --ramp 0.5:#123", 17 / 255.0, 34 / 255.0, 51 / 255.0);

  const char *zigzag = "0:#000";
  for (int stop = 1; stop <= 32; stop++)
    zigzag = text("%s,%g:%s", zigzag, stop / 32.0, stop % 2 ? "#fff" : "#000");
  const Pixels a = save_random_input("a.npy", 1, 3),
               bands = render("-i a.npy --ramp %s --channel b", zigzag);
  EACH_VALUE (a)
    expect_near(bands.values[i], fabs(remainder(32 * clamp_unit(a.values[i]), 2)), 2e-6);
}

QUICK_TEST(a_ramp_of_numbers_is_a_grey_curve) {
  const Pixels got = render("-s 4x1 --math x --ramp 0:0,0.5:0.2,1:1");
  const double wanted[] = {0.05, 0.15, 0.4, 0.8};
  assert_int_equal(got.channels, 1);
  for (int x = 0; x < 4; x++)
    expect_near(got.values[x], wanted[x], 1e-6);
  expect_same_image("--ramp 0:0,1:#f00", "--ramp 0:#000,1:#f00");
  expect_error(2, "--ramp 0:0,1:255 -o a.png",
               "stop 2, \"1:255\", must end with a colour, #rgb or #rrggbb, or a grey");
}
