// --nbody against orbits and sums in doubles.
#include "support.h"

static void save_bodies(const char *path, int count, float *rows) {
  save_npy(path, (Pixels){7, count, 1, 1, (size_t)count * 7, rows});
}

// The orbit of Chenciner and Montgomery (2000), with the figures of Suvakov and Dmitrasinovic
// (2013).
TEST(the_figure_eight_orbit_closes) {
  run_python("write_figure_eight");
  for (int stage = 1; stage < LENGTH(backends); stage++) {
    const char *job = text("%s --size 8 --nbody start=8.npy softening=0 dt=%.12f", backends[stage],
                           6.3259139829 / 2400);
    run_words("%s steps=2400 save=whole.npy", job);
    run_words("%s steps=800 save=third.npy", job);
    run_python("check_whole_period");
    // After a third of the period, each body has taken another's place.
    run_python("check_third_of_period");
  }
}

// The counts leave a ragged row, and the larger needs two levels of sums and a ragged block.
TEST(both_force_paths_agree_with_doubles) {
  const int counts[] = {1, 300, 8500};
  for (int i = 0; i < LENGTH(counts); i++) {
    run_python("write_bodies_at_rest %d", counts[i]);
    for (int stage = 1; stage < LENGTH(backends); stage++)
      run_words("%s --size 8 --nbody start=0.npy steps=1 dt=1 softening=0.1 save=%d.npy",
                backends[stage], stage);
    run_python("check_one_step");
  }
}

QUICK_TEST(no_body_pulls_itself) {
  save_bodies("0.npy", 1, (float[]){1, 2, 3, 0, 0, 0, 1e27f});
  const char *const softenings[] = {"0", "1e-4", "1"};
  for (int i = 0; i < LENGTH(softenings); i++) {
    run_words("--backend gpu -s 8 --nbody start=0.npy softening=%s save=1.npy", softenings[i]);
    expect_same(render("-i 0.npy"), render("-i 1.npy"), softenings[i]);
  }
}

TEST(a_cluster_keeps_its_energy) {
  skip_if_sanitized();
  run_words("--backend gpu --size 8 --nbody 1024 start=cluster steps=0 save=0.npy --nbody 1024 "
            "start=cluster steps=1000 save=1.npy");
  run_python("check_energy");
}

// The first body of a file is drawn reddish, and the last blue.
TEST(the_nearer_sprite_covers_the_farther) {
  for (int stage = 1; stage < LENGTH(backends); stage++)
    for (int z = -1; z <= 1; z += 2) {
      save_bodies("two.npy", 2, (float[]){1, 0.5f, (float)z, 0, 0, 0, 1, 1, 0.5f, 0, 0, 0, 0, 1});
      const Pixels stars =
          render("%s --size 300x200 --nbody start=two.npy steps=0 view=4", backends[stage]);
      const float *centre = pixel(stars, 200, 75);
      expect((centre[0] - centre[2]) * (float)z > 0.05, "red is %g and blue %g", centre[0],
             centre[2]);
      assert_true(*pixel(stars, 204, 75) < *centre / 2 && *pixel(stars, 204, 75) > 0);
      expect_near(*pixel(stars, 200, 125), 0, 0);
    }
}

QUICK_TEST(sprites_wrap_only_when_seamless) {
  save_bodies("middle.npy", 1, (float[]){0, 0, 0, 0, 0, 0, 1});
  save_bodies("corner.npy", 1, (float[]){10, -2, 0, 0, 0, 0, 1});
  const char *job = "--backend gpu --size 128 --nbody steps=0 view=4 start=";
  const Pixels middle = render("%smiddle.npy", job);
  assert_true(moments(middle, 0).max > 0.3);
  expect_near(largest_difference(window(middle, 64, 64, 128, 128), render("%scorner.npy", job)), 0,
              1e-3);
  expect_near(moments(render("%scorner.npy --no-seamless", job), 0).max, 0, 0);
}

TEST(saved_bodies_are_an_output) {

  run_script("check_saved_bodies");
  expect_error(2, "--seeds 1,2 --nbody save=a.npy", "put {seed} in its name");
  expect_error(2, "--nbody save=a.npy -o a.npy", "written twice");
  expect_error(2, "--nbody save=a.csv", "must be one .npy file");
  if (!host_is_windows)
    expect_error(1, "-s 8 --nbody 5 save=a.npy -o /dev/full", "No space left");
}

TEST(invalid_body_files_are_refused) {
  run_python("write_invalid_bodies");
  expect_error(1, "--nbody start=six.npy -o a.png", "six.npy: it must be floats of shape (N, 7)");
  expect_error(1, "--nbody start=deep.npy -o a.png", "shape (N, 7)");
  expect_error(1, "--nbody start=nan.npy -o a.png", "row 1, counted from 0, has NaN");
  expect_error(1, "--nbody 3 start=heavy.npy -o a.png",
               "heavy.npy has 2 bodies, and --nbody asks for 3");
  expect_error(1, "-s 8 --nbody start=heavy.npy save=a.npy", "--nbody: the run blew up");
  expect_error(2, "--nbody start=many.npy -o a.png", "the limit is 262144");
  expect_error(2, "--nbody start=spiral -o a.png",
               "must be galaxy, collision, cluster or a .npy file");
}

// No picture of this size could be drawn, and one of so narrow a view would be flat.
TEST(saving_alone_draws_nothing) {
  assert_string_equal(
      succeed("gpunoise -s 100000 --nbody 64 steps=3 view=1e-9 save=alone.npy 2>&1"), "");
  succeed("gpunoise -s 8 --nbody 64 steps=3 save=drawn.npy -o a.png && cmp alone.npy drawn.npy");
}
