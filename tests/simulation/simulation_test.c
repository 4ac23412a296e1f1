// What all the simulations share: slices, --bench and progress.
#include "support.h"

TEST(slices_are_evenly_spaced_times_of_one_run) {
  const char *const runs[] = {"--reaction-diffusion steps=", "-i dye.npy --fluid ",
                              "--nbody 40 steps="};
  run_words("--size 30x20 -o dye.npy");
  for (int i = 0; i < LENGTH(runs); i++) {
    const char *job = text("%s --size 30x20 %s", backends[1 + i % 2], runs[i]);
    const Pixels moments = render("%s9 --slices 3", job);
    for (int slice = 0; slice < 3; slice++)
      expect_same(render("%s%d", job, 3 * slice + 3), slice_of(moments, slice), job);
    expect(largest_difference(slice_of(moments, 0), slice_of(moments, 2)) > 0.01, "%s stands still",
           job);
    expect_same(window(moments, -7, 11, 50, 20),
                render("%s9 --slices 3 --region -7,11,50x20 --work-tile 16", job), job);
  }
}

// A flipped atlas starts with its last slices, and the noise differs from slice to slice.
TEST(a_run_starts_from_the_first_slice_whatever_is_written_first) {
  const char *job = "--backend gpu --size 16 --slices 4 --fluid 4";
  run_words("%s -o plain.png", job);
  run_words("%s -o flipped.png flip=1", job);
  expect_same(render("-i plain.png"), render("-i flipped.png flip=1"), "atlases");
}

TEST(bench_times_a_simulation_and_saves_once) {
  assert_string_equal(
      succeed("gpunoise --bench --json --stage fragment -s 16 --nbody 9 save=a.npy >rows; tail -n "
              "1 rows | grep -c '\"stage\":\"fragment\".*total_ms'; ls"),
      "1\na.npy\nrows\n");
}

TEST(a_long_run_shows_progress_and_can_be_interrupted) {
  skip_on_windows();
  skip_if_sanitized();
  const Outcome outcome =
      shell("script -qec 'timeout --foreground -s INT -k 1 2.5 gpunoise --size 64 --nbody 99 "
            "steps=999999999 save=a.npy -o a.png' /dev/null; echo status $?; ls -A");
  expect_contains(outcome.out, "% ");
  expect(strstr(outcome.out, "status 124\n") && !strstr(outcome.out, "a."), "%s", outcome.out);
}
