// --integrate, against the heights that the normals came from.
#include "support.h"

static void expect_undone(const char *heights, const char *normals, double share) {
  const Pixels wanted = render("%s --math v-mean(v)+0.5", heights);
  const Pixels got = render("%s %s", heights, normals);
  const Moments range = moments(wanted, 0);
  expect_near(largest_difference(wanted, got) / (range.max - range.min), 0, share);
}

QUICK_TEST(it_undoes_a_normal_map) {
  expect_undone("-s 256 --noise", "--normal-map --integrate", 0.01);
  expect_undone("-s 96x40 --noise octaves=2", "--normal-map 0.2 y=down --integrate 0.2", 0.002);
  expect_undone("-s 401 --pattern hex bevel=3%", "--normal-map -0.01 --integrate -0.01", 0.01);
  expect_undone("-s 64 --slices 3 --noise octaves=1", "--normal-map --integrate", 0.1);
}

TEST(a_slope_that_does_not_tile_is_kept) {
  run_words("-s 200x120 --no-seamless --noise octaves=3 --math v+x-y -o slope.npy");
  expect_undone("-i slope.npy", "--normal-map --integrate", 0.002);
}

TEST(an_eight_bit_file_and_a_material_give_their_heights) {
  const char *heights = "-s 256 --noise octaves=4";
  run_words("%s --normal-map -o bumps.png", heights);
  const Pixels wanted = render("%s --math v-mean(v)+0.5", heights);
  expect_near(largest_difference(wanted, render("-i bumps.png --integrate")), 0, 0.003);
  expect_same_image("--as h --material height=h relief=0.05 --integrate",
                    "--normal-map --integrate");
}

TEST(any_normals_give_heights_that_tile) {
  const char *any = "--noise --as a --noise --as b --pack a,b,1 --integrate";
  expect_seamless(text("-s 32 --octaves 1 %s", any), 48);
  expect_any_width(any);
  expect_error(2, "-s 8 --integrate -o a.png", "needs a normal map");
  expect_error(2, "-s 8 --normal-map --integrate 0 -o a.png", "cannot be 0");
}

TEST(a_batch_is_checked_against_the_grey_result) {
  write_text("jobs", "-s 8 -o first.png\n"
                     "-s 32 --as h --material height=h --integrate 0.01 --ramp ice -o {map}.png\n");
  expect_error(2, "--batch jobs", "material");
}
