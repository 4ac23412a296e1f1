// --noise blue: its ranks, and its spectrum at each threshold.
#include "support.h"

QUICK_TEST(blue_noise_has_every_rank_once) {
  const char *const sizes[] = {"1", "2x1", "3x2", "1x255", "255x3", "96x40"};
  for (int i = 0; i < LENGTH(sizes); i++)
    run_words("-s %s --slices 2 --noise blue -o %d.npy", sizes[i], i);
  run_python("check_ranks");
}

// The spectrum is that of the repeating picture, so a seam would count too. Low frequencies are
// those under half of 1 over the points' spacing. A lattice would have spikes.
TEST(blue_noise_is_blue_at_every_threshold) {
  run_words("-s 32 --noise blue -o 0.npy");
  run_words("-s 96x40 --noise blue -o 1.npy");
  run_words("-s %d --noise blue -o 2.npy", is_long_run() ? 1009 : 256);
  run_python("check_spectra");
  expect_seeded("--noise blue", "");
  expect_error(2, "--noise blue fractal=ridged -o a.png", "blue noise has no fractal=");
}
