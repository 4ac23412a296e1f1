// --fluid against exact flows and published ones.
#include "support.h"

static Pixels taylor_green(int side, double speed) {
  Pixels flow = new_pixels(side, side, 3);
  for (int y = 0; y < side; y++)
    for (int x = 0; x < side; x++) {
      const double a = 2 * M_PI * (x + 0.5) / side, b = 2 * M_PI * (y + 0.5) / side;
      pixel(flow, x, y)[0] = (float)(speed * sin(a) * cos(b));
      pixel(flow, x, y)[1] = (float)(-speed * cos(a) * sin(b));
    }
  return flow;
}

// Its speed falls as exp(-2 viscosity (2 pi)^2 t).
TEST(a_taylor_green_vortex_decays_at_its_rate) {
  const Pixels first = taylor_green(64, 0.1);
  save_npy("v.npy", first);
  for (int stage = 0; stage < LENGTH(backends); stage++) {
    const Pixels last =
        render("%s -i v.npy --as v --fluid 40 dt=0.02 viscosity=0.01 velocity=v field=velocity",
               backends[stage]);
    const double rate = log(moments(first, 0).deviation / moments(last, 0).deviation) / 0.8;
    expect_near(rate / (8 * M_PI * M_PI * 0.01), 1, 0.05);
    expect_near(largest_difference(taylor_green(64, 0.1 * exp(-0.8 * rate)), last), 0, 1e-3);
  }
  const Pixels stilled = render(
      "--backend cpu -i v.npy --as v --fluid 3 dt=1e6 viscosity=1e6 velocity=v field=velocity");
  expect_near(moments(stilled, 0).deviation, 0, 1e-4);
}

// Ghia, Ghia and Shin (1982), at a Reynolds number of 100: u along the vertical centre line.
TEST(a_lid_driven_cavity_matches_ghia) {
  skip_if_sanitized();
  const double heights[] = {.0547, .1016, .1719, .2813, .4531, .5,
                            .6172, .7344, .8516, .9531, .9766};
  const double speeds[] = {-.03717, -.06434, -.10150, -.15662, -.21090, -.20581,
                           -.13641, .00332,  .23151,  .68717,  .84123};
  const int side = is_long_run() ? 128 : 48, steps = is_long_run() ? 4000 : 400;
  const Pixels flow = render("--backend cpu --size %d --no-seamless --pack 0,0,0 --as rest --fluid "
                             "%d dt=%g viscosity=0.01 lid=1 velocity=rest field=velocity",
                             side, steps, is_long_run() ? 0.005 : 0.025);
  double worst = 0;
  for (int i = 0; i < LENGTH(heights); i++) {
    const double row = (1 - heights[i]) * side - 0.5, share = row - floor(row);
    double speed = 0;
    for (int x = side / 2 - 1; x <= side / 2; x++)
      speed +=
          (*pixel(flow, x, (int)row) * (1 - share) + *pixel(flow, x, (int)row + 1) * share) / 2;
    worst = fmax(worst, fabs(speed - speeds[i]));
  }
  print_message("At %d a side, the cavity is within %.4f of the table.\n", side, worst);
  expect_near(worst, 0, 0.03);
}

// By central differences, over the cells that have only fluid within two cells of them.
static double divergence(Pixels flow, Pixels solid, int margin) {
  double sum = 0;
  for (int y = margin; y < flow.height - margin; y++)
    for (int x = margin; x < flow.width - margin; x++) {
      bool open = true;
      for (int i = 0; i < 25; i++)
        open &= *pixel(solid, x + i % 5 - 2, y + i / 5 - 2) == 0;
      sum += open * pow(pixel(flow, x + 1, y)[0] - pixel(flow, x - 1, y)[0] +
                            pixel(flow, x, y + 1)[1] - pixel(flow, x, y - 1)[1],
                        2);
    }
  return sqrt(sum);
}

TEST(projection_cuts_divergence_a_thousandfold) {
  const char *const pictures[] = {"--size 1024", "--size 101x67", "--size 300x9 --no-seamless",
                                  "--size 128 --no-seamless"};
  for (int i = IS_SANITIZED; i < LENGTH(pictures); i++) {
    const char *solid =
        text("%s --noise frequency=7 --threshold %s", pictures[i], i % 2 ? "0.56" : "2");
    const char *start =
        "--noise frequency=2 layer=1 --as x --noise layer=2 --as y --pack x,y,0 --as v";
    const Pixels obstacles = render("%s", solid);
    const int margin = strstr(pictures[i], "--no-seamless") != NULL;
    const double before = divergence(render("%s %s", pictures[i], start), obstacles, margin);
    assert_true(before > 0.1);
    for (int steps = 0; steps <= 2; steps += 2) {
      const Pixels flow = render("%s %s --as o %s --fluid %d velocity=v obstacles=o field=velocity",
                                 backends[i % LENGTH(backends)], solid, start, steps);
      expect_near(divergence(flow, obstacles, margin) / before, 0, 1e-3);
      assert_true(moments(flow, 0).deviation > 0.005);
    }
  }
}

TEST(a_steady_wind_shifts_the_dye_round_the_picture) {
  const char *dye = "--size 40x24 --as a --noise --as b --pack a,b,b,a --as dye";
  const char *wind = "--pack 0.5,-0.25,0 --as v --use dye --fluid 3 dt=0.2 velocity=v";
  for (int stage = 0; stage < LENGTH(backends); stage++)
    expect_near(largest_difference(window(render("%s", dye), -12, 6, 40, 24),
                                   render("%s %s %s", backends[stage], dye, wind)),
                0, 1e-5);
  const Pixels map = render("--backend cpu %s %s field=flow", dye, wind);
  expect_near(moments(map, 0).mean, 0.75, 1e-6);
  expect_near(moments(map, 1).mean, 0.375, 1e-6);
  // Between walls there is nowhere for it to blow.
  expect_near(moments(render("--backend cpu --no-seamless %s %s field=velocity", dye, wind), 0).max,
              0, 1e-4);
}

// The obstacle is a box with walls one pixel thick, and the flow covers many pixels in a step.
TEST(no_dye_enters_or_crosses_an_obstacle) {
  enum { SIDE = 48 };
  Pixels walls = new_pixels(SIDE, SIDE, 1), dye = new_pixels(SIDE, SIDE, 1);
  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x < SIDE; x++) {
      const int ring = (int)fmax(abs(x - 20), abs(y - 27));
      *pixel(walls, x, y) = (float)(ring == 8);
      *pixel(dye, x, y) = ring < 8 ? 0 : ring == 8 ? 0.25f : 0.5f + (float)(x / 6 % 2) / 2;
    }
  save_npy("walls.npy", walls);
  save_npy("dye.npy", dye);
  for (int stage = 0; stage < LENGTH(backends); stage++) {
    const Pixels last =
        render("%s -i walls.npy --as o -i dye.npy --fluid 8 dt=0.3 vorticity=2 obstacles=o",
               backends[stage]);
    for (size_t i = 0; i < dye.count; i++)
      expect(dye.values[i] < 0.5 ? last.values[i] == dye.values[i]
                                 : last.values[i] >= 0.5 && last.values[i] <= 1,
             "%g became %g at %zu", dye.values[i], last.values[i], i);
    assert_true(largest_difference(dye, last) > 0.3);
  }
}

TEST(confinement_feeds_the_eddies) {
  const char *job = "--backend cpu --size 48 --fluid 15 field=velocity vorticity=";
  assert_true(moments(render("%s8", job), 0).deviation >
              1.1 * moments(render("%s0", job), 0).deviation);
}

// These cover odd sizes on every level of the solver, sums of several levels, and values that fade
// towards the denormals.
TEST(every_backend_gives_the_same_bits) {
  const char *const jobs[] = {
      "-s 301x77 --no-seamless --threshold 0.6 --as o --fluid 3 viscosity=0.002 vorticity=3 "
      "obstacles=o field=flow",
      "-s 129x65 --threshold 0.6 --as o --noise --threshold 0.5 --fluid 10 obstacles=o dt=0.05",
      "-s 100 --no-seamless --pack 0,0,0 --as rest --fluid 2 dt=0.001 viscosity=0.00001 lid=1 "
      "velocity=rest field=velocity",
      "-s 40 --math v*1e-17 --as v --fluid 3 velocity=v viscosity=0.001 field=velocity"};
  for (int i = 0; i < LENGTH(jobs); i++) {
    const Pixels wanted = render("-q %s %s", backends[0], jobs[i]);
    for (int stage = 1; stage < LENGTH(backends); stage++)
      expect_same(wanted, render("-q %s %s", backends[stage], jobs[i]), jobs[i]);
  }
}

TEST(tiny_pictures_flow_and_wild_ones_fail) {
  const char *const sizes[] = {"1", "2", "1x5", "3x2 --no-seamless"};
  for (int i = 0; i < LENGTH(sizes); i++)
    expect_near(
        moments(render("--backend cpu --size %s --fluid 5 viscosity=0.1", sizes[i]), 0).mean, 0.5,
        0.5);
  expect_near(moments(render("--backend cpu --size 16 --fluid 200 vorticity=1000 dt=1000"), 0).mean,
              0.5, 0.5);
  expect_error(
      1,
      "--size 16 --as a --pack 3e38,0,0 --blend multiply with=a --as v --fluid velocity=v -o a.png",
      "--fluid: the run blew up");
  expect_error(2, "--fluid lid=1 -o a.png", "needs --no-seamless and viscosity=");
  expect_error(2, "--size 16384x32768 --fluid -o a.png", "--fluid: ");
}
