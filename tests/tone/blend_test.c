// --blend, against the formula of each mode.
#include "step_values.h"

QUICK_TEST(blend_modes_follow_their_formulas) {
  const char *const modes[] = {"mix",    "add",     "subtract", "multiply",
                               "screen", "overlay", "min",      "max"};
  const Pixels first = save_random_input("a.npy", 1, 4), second = save_random_input("b.npy", 1, 5),
               mask = save_random_input("m.npy", 1, 6);
  for (int mode = 0; mode < LENGTH(modes); mode++) {
    const Pixels full = render("-i b.npy --as b -i a.npy --blend %s with=b", modes[mode]);
    const Pixels part =
        render("-i m.npy --as m -i b.npy --as b -i a.npy --blend %s with=b amount=0.7 mask=m",
               modes[mode]);
    EACH_VALUE (first) {
      const double a = first.values[i], b = second.values[i];
      const double results[] = {
          b,          a + b,         a - b,
          a * b,      a + b - a * b, a < 0.5 ? 2 * a * b : 1 - 2 * (1 - a) * (1 - b),
          fmin(a, b), fmax(a, b)};
      expect_near(full.values[i], results[mode], 4e-7);
      expect_near(part.values[i], a + 0.7 * mask.values[i] * (results[mode] - a), 6e-7);
    }
  }
}

QUICK_TEST(difference_divide_and_soft_light_follow_their_formulas) {
  const char *const modes[] = {"difference", "divide", "soft-light"};
  for (int i = 0; i < LENGTH(modes); i++)
    run_words("-s 64 --math floor(8*y)/7 --as b -o b.npy --math x -o a.npy --blend %s with=b "
              "amount=0.5 -o %d.npy",
              modes[i], i);
  run_python("check_difference_divide_and_soft_light");
}
