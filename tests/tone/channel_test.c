// --channel and --pack, and steps that combine grey with colour.
#include "step_values.h"

QUICK_TEST(channels_are_taken_packed_and_widened) {
  expect_one_pixel("--pack 0.1,0.2,0.3,0.4 --channel a", 0.4);
  expect_one_pixel("--pack 0.1,0.2,0.3 --channel a", 1);
  expect_one_pixel("--pack 0.1,0.2,0.3 --channel g --channel b", 0.2);
  expect_one_pixel("--pack 1,0,0 --as r --pack 0,1,0 --as g --pack 0,0,1 --as b --pack r,g,b,-2",
                   0.2126, 0.7152, 0.0722, -2);
  expect_one_pixel("--pack 0.1,0.2,0.3,0.9 --as c --channel r --blend add with=c", 0.2, 0.3, 0.4);
  expect_one_pixel("--pack 0.5,0,0 --channel r --as g --pack 0.1,0.2,0.3,0.9 --blend add with=g",
                   0.6, 0.7, 0.8, 0.9);
}
