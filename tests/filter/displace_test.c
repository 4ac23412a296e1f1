// --displace, against bilinear interpolation in double precision.
#include "step_values.h"

QUICK_TEST(displace_reads_right_and_down) {
  const Pixels a = save_random_input("a.npy", 1, 7), by = save_random_input("by.npy", 3, 8);
  expect_same(window(a, 3, -3, 23, 19), render("--pack 1,0,0 --as by -i a.npy --displace 3 by=by"),
              "a whole shift");
  const Pixels moved = render("-i by.npy --as by -i a.npy --displace 30.5 by=by");
  for (int y = 0; y < a.height; y++)
    for (int x = 0; x < a.width; x++) {
      const double u = x + (2 * clamp_unit(pixel(by, x, y)[0]) - 1) * 30.5,
                   v = y + (2 * clamp_unit(pixel(by, x, y)[1]) - 1) * 30.5;
      double wanted = 0;
      for (int j = (int)floor(v); j <= floor(v) + 1; j++)
        for (int i = (int)floor(u); i <= floor(u) + 1; i++)
          wanted += *pixel(a, i, j) * (1 - fabs(u - i)) * (1 - fabs(v - j));
      expect_near(*pixel(moved, x, y), wanted, 1e-5);
    }
}
