// --nbody against orbits and sums in doubles.
#include "support.h"

static double python_number(const char *program) {
  return strtod(python(program), NULL);
}

static void save_bodies(const char *path, int count, float *rows) {
  save_npy(path, (Pixels){7, count, 1, 1, (size_t)count * 7, rows});
}

// The orbit of Chenciner and Montgomery (2000), with the figures of Suvakov and Dmitrasinovic
// (2013).
TEST(the_figure_eight_orbit_closes) {
  python("v = np.array([0.3471168881, 0.5327249454, 0])\n"
         "np.save('8.npy', [[-1, 0, 0, *v, 1], [1, 0, 0, *v, 1], [0, 0, 0, *(-2 * v), 1]])");
  for (int stage = 1; stage < LENGTH(backends); stage++) {
    const char *job = text("%s --size 8 --nbody start=8.npy softening=0 dt=%.12f", backends[stage],
                           6.3259139829 / 2400);
    run_words("%s steps=2400 save=whole.npy", job);
    run_words("%s steps=800 save=third.npy", job);
    expect_near(python_number("print(abs(np.load('whole.npy') - np.load('8.npy')).max())"), 0,
                1e-3);
    // After a third of the period, each body has taken another's place.
    expect_near(
        python_number("a, b = np.load('third.npy'), np.load('8.npy')\nprint(min(abs(np.roll(a, k, "
                      "0) - b).max() for k in (1, 2)))"),
        0, 1e-3);
  }
}

// The counts leave a ragged row, and the larger needs two levels of sums and a ragged block.
TEST(both_force_paths_agree_with_doubles) {
  const int counts[] = {1, 300, 8500};
  for (int i = 0; i < LENGTH(counts); i++) {
    python(text("b = np.random.default_rng(1).random((%d, 7)); b[:, 3:6] = 0; b[:, 6] /= "
                "len(b)\nnp.save('0.npy', b.astype('f4'))",
                counts[i]));
    for (int stage = 1; stage < LENGTH(backends); stage++)
      run_words("%s --size 8 --nbody start=0.npy steps=1 dt=1 softening=0.1 save=%d.npy",
                backends[stage], stage);
    expect_near(
        python_number("b = np.load('0.npy').astype('f8'); some = b[::-37]\n"
                      "d = b[None, :, :3] - some[:, None, :3]\n"
                      "a = (d * (b[:, 6] * ((d * d).sum(2) + 0.01) ** -1.5)[..., None]).sum(1)\n"
                      "wanted = np.hstack([some[:, :3] + a / 2, a, some[:, 6:]])\n"
                      "print(max(abs(np.load(f'{i}.npy')[::-37] - wanted).max() for i in (1, 2)))"),
        0, 1e-5);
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
  const char *energy =
      "def parts(name):\n"
      "  b = np.load(name).astype('f8'); m = b[:, 6]\n"
      "  r = np.sqrt(((b[None, :, :3] - b[:, None, :3]) ** 2).sum(2) + 0.05 ** 2)\n"
      "  return (m * (b[:, 3:6] ** 2).sum(1)).sum() / 2, -np.triu(m * m[:, None] / r, 1).sum()\n";
  expect_near(python_number(text("%sprint(sum(parts('1.npy')) / sum(parts('0.npy')))", energy)), 1,
              0.01);
  // The cluster starts in equilibrium, by the virial theorem.
  expect_near(python_number(text("%sk, u = parts('0.npy'); print(-2 * k / u)", energy)), 1, 0.1);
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
  write_text("run.recipe", "--nbody start=b1.npy steps=0 save=again.npy");
  assert_string_equal(
      succeed("set -e; gpunoise -s 8 --seeds 1,2 --nbody 5 'save=in/b{seed}.npy' --json | grep -c "
              "in/b\n"
              "cmp -s in/b1.npy in/b2.npy && exit 1\n"
              "mv run.recipe in; gpunoise -s 8 --recipe in/run.recipe --depfile d\n"
              "cmp in/b1.npy again.npy; grep -q 'again.npy:' d; grep -q in/b1.npy d"),
      "2\n");
  expect_error(2, "--seeds 1,2 --nbody save=a.npy", "put {seed} in its name");
  expect_error(2, "--nbody save=a.npy -o a.npy", "written twice");
  expect_error(2, "--nbody save=a.csv", "must be one .npy file");
  if (!host_is_windows)
    expect_error(1, "-s 8 --nbody 5 save=a.npy -o /dev/full", "No space left");
}

TEST(invalid_body_files_are_refused) {
  python("np.save('six.npy', np.ones((4, 6))); np.save('deep.npy', np.ones((4, 7, 3))); "
         "np.save('nan.npy', [[1] * 7, [np.nan] * 7])\n"
         "np.save('many.npy', np.ones((2 ** 18 + 1, 7), 'f2')); np.save('heavy.npy', [[0] * 6 + "
         "[3e38], [0.01] * 6 + [3e38]])");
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
