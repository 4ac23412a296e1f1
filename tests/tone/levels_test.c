// --levels, --invert and --threshold, against their formulas.
#include "step_values.h"

QUICK_TEST(levels_invert_and_threshold_follow_their_formulas_and_keep_alpha) {
  const Pixels a = save_random_input("a.npy", 4, 1);
  const Pixels inverted = render("-i a.npy --invert"), cut = render("-i a.npy --threshold 0.5");
  const Pixels falling = render("-i a.npy --levels 0.75,-0.125");
  EACH_VALUE (a) {
    const double v = a.values[i];
    const bool alpha = i % 4 == 3;
    expect_near(inverted.values[i], alpha ? v : 1 - v, 1e-7);
    expect_near(cut.values[i], alpha ? v : v >= 0.5, 0);
    expect_near(falling.values[i], alpha ? v : clamp_unit((0.75 - v) / 0.875), 2e-7);
  }
  const double gammas[] = {0.01, 0.45, 2.2, 100};
  for (int k = 0; k < LENGTH(gammas); k++) {
    const Pixels curved = render("-i a.npy --levels 0,1 gamma=%g", gammas[k]);
    EACH_VALUE (a)
      expect_near(curved.values[i],
                  i % 4 == 3 ? a.values[i] : pow(clamp_unit(a.values[i]), 1 / gammas[k]), 1e-6);
  }
  const Pixels ends = render("--size 1 --pack 0.1,0.7,0.3 --levels 0.1,0.7 gamma=2.2");
  assert_true(ends.values[0] == 0 && ends.values[1] == 1);
  expect_one_pixel("--pack 0.3,0.29,0.31 --threshold 0.3", 1, 0, 1);
}
