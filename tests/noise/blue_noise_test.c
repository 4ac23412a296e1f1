// --noise blue: its ranks, and its spectrum at each threshold.
#include "support.h"

QUICK_TEST(blue_noise_has_every_rank_once) {
  const char *const sizes[] = {"1", "2x1", "3x2", "1x255", "255x3", "96x40"};
  for (int i = 0; i < LENGTH(sizes); i++)
    run_words("-s %s --slices 2 --noise blue -o %d.npy", sizes[i], i);
  python("for i in range(6):\n"
         "  volume = np.load(f'{i}.npy')\n"
         "  for a in volume:\n"
         "    assert (np.sort(a.ravel()) == np.float32((np.arange(a.size) + 0.5) / a.size)).all()\n"
         "assert abs(np.corrcoef(volume[0].ravel(), volume[1].ravel())[0, 1]) < 0.1");
}

// The spectrum is that of the repeating picture, so a seam would count too. Low frequencies are
// those under half of 1 over the points' spacing. A lattice would have spikes.
TEST(blue_noise_is_blue_at_every_threshold) {
  run_words("-s 32 --noise blue -o 0.npy");
  run_words("-s 96x40 --noise blue -o 1.npy");
  run_words("-s %d --noise blue -o 2.npy", is_long_run() ? 1009 : 256);
  python("for i in range(3):\n"
         "  a = np.load(f'{i}.npy')\n"
         "  f = np.hypot(*np.meshgrid(*map(np.fft.fftfreq, a.shape), indexing='ij'))\n"
         "  for share in (0.1, 0.3, 0.5, 0.9) + (0.002, 0.02, 0.98, 0.998) * (i == 2):\n"
         "    power = abs(np.fft.fft2(a < share)) ** 2\n"
         "    edge = min(share, 1 - share, 0.25) ** 0.5\n"
         "    low, high = power[(f > 0) & (f < edge / 2)].mean(), power[f > edge].mean()\n"
         "    assert low < high / 8, (a.shape, share, high / low)\n"
         "    assert power[f > 0].max() < 40 * high, (a.shape, share)");
  expect_seeded("--noise blue", "");
  expect_error(2, "--noise blue fractal=ridged -o a.png", "blue noise has no fractal=");
}
