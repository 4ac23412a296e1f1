// Noise that must be evenly spread: blue noise over its thresholds, and any noise over a globe.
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

static const char *const kinds[] = {"perlin", "value", "simplex", "cellular", "perlin warp=0.5"};

// A step over the globe changes the noise as much east as south, and as much by a pole as anywhere.
TEST(a_globe_is_alike_everywhere) {
  skip_if_sanitized();
  for (int i = 0; i < LENGTH(kinds); i++) {
    succeed("gpunoise -s 256x128 --seeds 1..24 --noise %s map=sphere frequency=24 octaves=1 "
            "-o {seed}.npy",
            kinds[i]);
    python("a = np.array([np.load(f'{i}.npy') for i in range(1, 25)])\n"
           "assert 0 <= a.min() and a.max() <= 1\n"
           "east = (np.roll(a, 1, 2) - a) / np.sin((np.arange(128) + 0.5) * np.pi / 128)[:, None]\n"
           "south = np.diff(a, axis=1)\n"
           "over = a[:, 0] - np.roll(a[:, 0], 128, 1)\n"
           "parts = east[:, :8], east[:, 56:72], east[:, -8:], east[..., 0], south[:, :8], over\n"
           "for part in parts:\n"
           "  assert 0.7 < part.std() / south.std() < 1.4, [p.std() / south.std() for p in parts]");
  }
}

QUICK_TEST(an_endless_globe_goes_on_over_the_poles) {
  for (int i = 0; i < LENGTH(kinds); i++) {
    const char *job = text("-s 64x32 --noise %s map=sphere octaves=2", kinds[i]);
    const Pixels map = render("%s", job),
                 beyond = render("%s --no-seamless --region -64,-32,64x32", job);
    expect_same(map, render("%s --no-seamless --region 640000000000,-6400,64x32", job), job);
    for (int y = 0; y < 32; y++)
      for (int x = 0; x < 64; x++)
        expect_near(*pixel(beyond, x, 31 - y), *pixel(map, x + 32, y), 1e-4);
  }
}

TEST(a_globe_has_the_habits_of_a_step) {
  expect_same_at_another_size("--noise map=sphere octaves=3", 256, 0.002);
  expect_seeded("--noise map=sphere frequency=40", "");
  expect_any_width("--noise simplex map=sphere warp=1 octaves=2");
  const Pixels frames = render("-s 32x16 --slices 64 --noise map=sphere octaves=1");
  assert_true(correlation(slice_of(frames, 63), slice_of(frames, 0)) > 0.8);
  assert_true(correlation(slice_of(frames, 32), slice_of(frames, 0)) < 0.6);
  expect_error(2, "--noise white map=sphere -o a.png", "map=sphere is for perlin");
}

// The features look at windows of different sizes.
TEST(a_globes_features_are_of_the_same_cells) {
  const char *noise = "--noise cellular map=sphere distance=manhattan octaves=1 layer=0 feature=";
  const Pixels rest =
      render("-s 64x32 %sf1 --as a %sf2 --as b %sedge --math abs(b-a-v)", noise, noise, noise);
  expect_near(moments(rest, 0).max, 0, 1e-5);
}
