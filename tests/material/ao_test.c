// --ao, against the closed form for a groove.
#include "support.h"

QUICK_TEST(flat_ground_is_unoccluded_and_a_groove_matches_its_closed_form) {
  const Moments flat = moments(render("--size 40 --pack 0.3,0.3,0.3 --ao"), 0);
  assert_true(flat.min == 1 && flat.max == 1);
  const Pixels groove = new_pixels(200, 200, 1);
  for (int down = 0; down < 2; down++) {
    for (int y = 0; y < 200; y++)
      for (int x = 0; x < 200; x++)
        *pixel(groove, x, y) =
            (float)((down ? y : x) < 100 ? (down ? y : x) : 200 - (down ? y : x)) / 200;
    save_npy("groove.npy", groove); // Its floor lies on the wrap, and its sides rise by HEIGHT.
    const double slopes[] = {0.05, 0.5, 1, 3};
    for (int i = 0; i < LENGTH(slopes); i++)
      expect_near(render("-i groove.npy --ao %g", slopes[i]).values[0], cos(atan(slopes[i])), 1e-3);
  }
}

QUICK_TEST(occlusion_ends_at_its_radius) {
  const Pixels wall = new_pixels(200, 8, 1);
  for (int y = 0; y < 8; y++)
    for (int x = 100; x < 150; x++)
      *pixel(wall, x, y) = 1;
  save_npy("wall.npy", wall);
  const Pixels open = render("-i wall.npy --ao 0.2 radius=0.1");
  expect_near(open.values[78], 1, 0);
  for (int x = 85; x < 100; x++)
    assert_true(open.values[x] < 1 && open.values[x] <= open.values[x - 1]);
}
