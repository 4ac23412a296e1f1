// How slices reach files.
#include "support.h"

#define VOLUME "--size 150x90 --slices 5 --octaves 2 --normal-map"

TEST(stacks_atlases_and_single_slices_hold_the_same_values) {
  for (int i = 0; i < LENGTH(backends); i++) {
    run_words(VOLUME " %s -o v.npy depth=8 -o up.npy depth=8 flip=1 -o atlas.png -o up.png flip=1 "
                     "-o s{slice:02}.png -o s{slice}.npy depth=8",
              backends[i]);
    run_python("check_layouts");
  }
}

QUICK_TEST(filters_work_slice_by_slice) {
  run_words("--size 20 --slices 3 -o s{slice}.npy -o v.npy");
  const Pixels blurred = render("-i v.npy --blur 2");
  assert_int_equal(blurred.slices, 3);
  for (int z = 0; z < 3; z++)
    expect_same(slice_of(blurred, z), render("-i s%d.npy --blur 2", z), "a slice");
  expect_same(slice_of(render("--slices 4 -i s1.npy"), 3), render("-i s1.npy"), "a flat input");
  expect_error(1, "--slices 2 -i v.npy -o a.png",
               "v.npy is 20x20 in 3 slices, and the job is 20x20 in 2 slices");
}

TEST(a_slice_samples_the_middle_of_its_depth) {
  const Pixels coarse = render("--size 20 --slices 2"), fine = render("--size 20 --slices 6");
  for (int z = 0; z < 2; z++)
    expect_near(largest_difference(slice_of(coarse, z), slice_of(fine, 3 * z + 1)), 0, 1e-6);
}

TEST(files_that_become_slices_agree_in_green) {
  run_words("-s 16 --normal-map -o k0.png -o k1.png y=down");
  const Pixels both = render("--slices 2 -i k{slice}.png");
  expect_near(largest_difference(slice_of(both, 0), slice_of(both, 1)), 0, 1.01 / 255);
}

TEST(a_batch_line_takes_its_slices_from_an_earlier_input) {
  run_words("-s 8 --slices 3 -o volume.npy -o s{slice}.npy");
  write_text("jobs", "-i volume.npy -o copy.npy -i s{slice}.npy -o stacked.npy\n");
  succeed("gpunoise --batch jobs; cmp volume.npy stacked.npy");
}

TEST(a_cube_input_gives_its_layout_only_to_what_is_made_of_it) {
  run_words("-s 8 --slices 6 -o cube.dds layout=cube");
  run_words("-i cube.dds --invert -o copy.dds --noise -o noise.dds");
  assert_string_equal(succeed("gpunoise --identify copy.dds noise.dds | grep cube | cut -d : -f 1"),
                      "copy.dds\n");
}
