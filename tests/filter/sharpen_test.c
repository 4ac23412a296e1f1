// --sharpen, against its definition in terms of --blur.
#include "step_values.h"

QUICK_TEST(sharpen_adds_what_blur_removes) {
  const Pixels a = save_random_input("a.npy", 3, 2), soft = render("-i a.npy --blur 1");
  const Pixels sharp = render("-i a.npy --sharpen 1.5");
  EACH_VALUE (a)
    expect_near(sharp.values[i], a.values[i] + 1.5 * (a.values[i] - soft.values[i]), 1e-6);
}
