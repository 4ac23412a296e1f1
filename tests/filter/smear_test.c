// --smear, against a walk along each streak.
#include "support.h"

#include "chains.h"

enum { MEAN, MIN, MAX };

static double walk(Pixels image, Pixels stop, int x, int y, const int step[2], int length, int mode,
                   double fade) {
  double sum = 0, weights = 0, extreme = *pixel(image, x, y);
  for (int i = 0; i <= length; i++, x -= step[0], y -= step[1]) {
    const double value = *pixel(image, x, y), loss = fade * i / (length + 1);
    sum += value * (1 - loss);
    weights += 1 - loss;
    extreme = mode == MAX ? fmax(extreme, value - loss) : fmin(extreme, value + loss);
    if (*pixel(stop, x, y) >= 0.5f)
      break;
  }
  return mode == MEAN ? sum / weights : extreme;
}

QUICK_TEST(straight_streaks_equal_a_walk) {
  static const int steps[][2] = {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}};
  const Pixels image = render("-s 96x40 --noise white");
  for (uint32_t seed = 0; seed < chain_count(); seed++) {
    Random random = random_start(seed, 3);
    const int eighth = below(&random, LENGTH(steps)), length = below(&random, 120);
    const int mode = (int)seed % 3;
    const double fade = below(&random, 3) / 2.0;
    const char *stops = text("--noise white layer=1 --threshold %s", seed % 2 ? "0.97" : "2");
    const Pixels stop = render("-s 96x40 %s", stops);
    const char *job = text("-s 96x40 %s --as s --noise white layer=0 --smear %.9g angle=%d mode=%s "
                           "fade=%g stop=s",
                           stops, length * (eighth % 2 ? sqrt(2) : 1), 45 * eighth,
                           (const char *[]){"mean", "min", "max"}[mode], fade);
    const Pixels got = render("%s", job);
    for (int i = 0; i < (int)got.count; i++)
      expect(fabs(got.values[i] -
                  walk(image, stop, i % 96, i / 96, steps[eighth], length, mode, fade)) < 1e-5,
             "%s is wrong at pixel %d", job, i);
  }
}

// Both smear outward from the centre of a cone, so the mean distance falls by half the length.
TEST(streaks_follow_vectors_and_slopes) {
  const char *const guides[] = {"--math -r --as g --use r --smear 10% down=g",
                                ("--math rgb(0.5+(x-0.5)/r/2,0.5+(y-0.5)/r/2,0) --as g --use r "
                                 "--smear 10% along=g"),
                                "--math -r --normal-map 100 --as g --use r --smear 10% along=g"};
  const char *radius = "-s 200 --math hypot(x-0.5,y-0.5) --as r";
  const Pixels before = render("%s --use r", radius);
  for (int i = 0; i < LENGTH(guides); i++) {
    const Pixels got = render("%s %s", radius, guides[i]);
    for (size_t k = 0; k < got.count; k++)
      if (before.values[k] > 0.15 && before.values[k] < 0.45)
        expect_near(got.values[k], before.values[k] - 0.05, 5e-4);
  }
}

TEST(a_slanting_streak_has_its_angle_and_length) {
  const Pixels got = render("-s 100 --no-seamless --math rgb(x,y,0) --smear 40 angle=-20");
  expect_near(pixel(got, 50, 50)[0], 0.505 - 0.2 * cos(M_PI / 9), 0.003);
  expect_near(pixel(got, 50, 50)[1], 0.505 + 0.2 * sin(M_PI / 9), 0.003);
}

TEST(smears_tile_scale_and_weigh_by_alpha) {
  expect_seamless("-s 32 --smear 20% angle=30", 48);
  expect_seamless("-s 96x40 --as h --smear 10% down=h mode=max", 24);
  expect_same_at_another_size("--octaves 2 --normalize --smear 12% angle=70 fade=1", 512, 0.01);
  expect_any_width("--as h --smear 50% down=h stop=h fade=0.5");
  const Pixels got = render("-s 16 --math rgba(y<0.25,y>0.25,0,y<0.25) --usage color --smear 7");
  expect_pixel(got, 3, 7, "1,0,0,0.5", 1e-6);
  expect_error(2, "--as h --smear 3 angle=10 down=h -o a.png", "only one of");
}

TEST(a_fading_cut_out_keeps_its_colour) {
  const Pixels got =
      render("-s 32 --math rgba(0.3,0.5,0.9,y<0.03) --usage color --smear 19 mode=max fade=1");
  expect_pixel(got, 3, 10, "0.3,0.5,0.9,0.5", 1e-6);
}

TEST(a_thin_wall_stops_a_curved_streak) {
  for (int length = 40; length < 128; length += 15)
    assert_true(
        moments(
            render(
                "-s 128 --no-seamless --math y>.5&&y<.508 --as s --math 1-y+x/9 --as h --math y<.4 "
                "--smear %d mode=max down=h stop=s --math y>.51?v:0",
                length),
            0)
            .max == 0);
}
