// The functions of formulas that take whole colours or the whole picture, against NumPy.
#include "support.h"

static void write_results(const char *picture, const char *const formulas[], int count) {
  for (int i = 0; i < count; i++)
    run_words("%s -i b.npy --as b -i a.npy --as a --math %s+0*lowest(b.r) -o %d.npy", picture,
              formulas[i], i);
}

QUICK_TEST(rounding_and_inverse_trigonometry_are_the_c_librarys) {
  const char *const formulas[] = {"round(a)", "sign(a)", "tan(a)", "asin(a/4)", "acos(a/4)"};
  run_python("write_numbers");
  write_results("", formulas, LENGTH(formulas));
  run_python("check_numbers");
  assert_string_equal(
      succeed("gpunoise -s 1 --math '{round(-2.5)} + {acos(-1)} + {luma(#fff)}' --format csv -o -"),
      "1.1415927\n");
}

QUICK_TEST(colour_functions_take_all_three_channels) {
  const char *const formulas[] = {
      "dot(a,b)", "length(a)",     "normalize(a-b)", "luma(a)",
      "hue(a)",   "saturation(a)", "length(a.g)",    "luma(a*dot(b,#f80))*b"};
  run_python("write_colours");
  write_results("", formulas, LENGTH(formulas));
  run_python("check_colours");
  expect_same_image("--ramp terrain --math luma(v)",
                    "--ramp terrain --as c --pack c,0,0 --channel r");
}

TEST(nested_colour_functions_are_refused_quickly) {
  const char *formula = "#123";
  for (int i = 0; i < 30; i++)
    formula = text("length(%s)", formula);
  expect_error(2, text("--math '%s' -o a.png", formula), "at most 16384 operations");
}

QUICK_TEST(statistics_cover_the_whole_picture_and_skip_holes) {
  const char *const formulas[] = {"mean(a)", "lowest(a)", "highest(a)", "a-mean(a-mean(b))"};
  run_python("write_volumes");
  write_results("--region 5,3,9x4", formulas, LENGTH(formulas));
  run_python("check_statistics");
}

QUICK_TEST(sample_interpolates_and_wraps_or_clamps) {
  const char *const formulas[] = {"sample(b,3*b.r-1,3*b.g-1)", "sample(b,3*b.r-1,3*b.g-1,3*b.b-1)"};
  run_python("write_volumes");
  write_results("", formulas, LENGTH(formulas));
  run_python("check_samples True");
  write_results("--no-seamless", formulas, LENGTH(formulas));
  run_python("check_samples False");
  expect_error(2, "--math 'sample(v, x)' -o a.png", "sample takes 3 or 4 arguments");
  expect_error(2, "-s 1024 --slices 1024 --math 'sample(v, x, y, z)' -o a.raw",
               "the whole volume at once");
}

TEST(sample_leaves_no_dark_rim_round_a_sprite) {
  copy_inputs();
  const Pixels moved = render("-i sprite.png --as s --math sample(s,x+0.5/size.x,y+0.5/size.y)");
  int partial = 0;
  for (size_t i = 0; i < moved.count; i += 4) {
    partial += moved.values[i + 3] > 0 && moved.values[i + 3] < 1;
    assert_true(moved.values[i + 3] == 0 || moved.values[i] > 0.9999f);
  }
  assert_true(partial > 10);
}
