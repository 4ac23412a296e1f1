// --normal-map, and normal maps in other steps and in files: their rotation, the direction of their
// green channel, and their length.
#include "support.h"

#include "chains.h"
#include "step_values.h"

// ---- Slopes ----

QUICK_TEST(normals_follow_central_differences) {
  const Pixels h = save_random_input("h.npy", 1, 9), normals = render("-i h.npy --normal-map");
  for (int y = 0; y < h.height; y++)
    for (int x = 0; x < h.width; x++) {
      const double scale = 0.05 * h.width / 2;
      const double n[3] = {(*pixel(h, x - 1, y) - *pixel(h, x + 1, y)) * scale,
                           (*pixel(h, x, y + 1) - *pixel(h, x, y - 1)) * scale, 1};
      for (int i = 0; i < 3; i++)
        expect_near(pixel(normals, x, y)[i], n[i] / hypot(hypot(n[0], n[1]), 1) / 2 + 0.5, 3e-7);
    }
}

TEST(flat_ground_a_ramp_and_a_dome_have_the_expected_normals) {
  const Pixels ramp = new_pixels(64, 64, 1), dome = new_pixels(64, 64, 1);
  for (int y = 0; y < 64; y++)
    for (int x = 0; x < 64; x++) {
      *pixel(ramp, x, y) = 0.5f + 0.01f * (float)x / 64;
      *pixel(dome, x, y) = (float)fmax(0, 1 - pow(hypot(x - 32, y - 32) / 30, 2));
    }
  save_npy("ramp.npy", ramp);
  save_npy("dome.npy", dome);
  for (int i = 0; i < LENGTH(backends); i++) {
    run_words("%s --size 2x1 --pack 0.3,0.3,0.3 --normal-map -o flat.r8", backends[i]);
    assert_memory_equal(read_file("flat.r8").data, ((uint8_t[]){128, 128, 255, 128, 128, 255}), 6);
    const Moments red =
        moments(render("%s -i ramp.npy --normal-map 1 --region 1,0,62x64", backends[i]), 0);
    expect_near(red.min, 0.495, 3e-6);
    expect_near(red.max, 0.495, 3e-6);
    assert_true(pixel(render("%s -i dome.npy --normal-map", backends[i]), 32, 12)[1] > 0.55);
    assert_true(pixel(render("%s -i dome.npy --normal-map y=down", backends[i]), 32, 12)[1] < 0.45);
  }
}

// ---- Turning ----

QUICK_TEST(a_quarter_turn_turns_the_vectors) {
  copy_inputs();
  const Pixels before = decode("bump-normal.png");
  const Pixels after = decode_output("-i bump-normal.png --transform rotate=90 -o a.png");
  expect_pixel(after, 35, 23, "214,133,221", 0);
  for (int y = 0; y < 64; y++)
    for (int x = 0; x < 64; x++) {
      const float *old = pixel(before, y, 63 - x);
      expect_pixel(after, x, y, text("%g,%g,%g", old[1], 255 - old[0], old[2]), 0);
    }
}

// A height that is flat near its border, and has no symmetry.
#define HILL "-s 192 --math smoothstep(0.4,0,hypot(x-0.5,y-0.5))*(0.5+0.5*sin(9*x+5*y*y))"

// Transforming a normal map keeps its slopes, so the reference scales its heights by `scale` too.
static void expect_either_order(const char *move, double scale, const char *green,
                                double tolerance) {
  const Pixels wanted = render(HILL " %s --normal-map %g %s", move, 0.1 * scale, green);
  const Pixels found = render(HILL " --normal-map 0.1 %s %s", green, move);
  double sum = 0;
  for (size_t i = 0; i < found.count; i++)
    sum += fabsf(found.values[i] - wanted.values[i]) / (double)found.count;
  expect(sum <= tolerance && moments(wanted, 0).deviation > 0.02, "%s %s: the orders differ by %g",
         green, move, sum);
}

TEST(turning_and_taking_normals_commute) {
  Random random = random_start(1, 0);
  for (int i = 0; i < (IS_SANITIZED ? 6 : 24); i++, end_test(NULL)) {
    const char *green = ANY(&random, "y=up", "y=down");
    const char *mirror = ANY(&random, "", "mirror=x", "mirror=y", "mirror=xy");
    expect_either_order(text("--transform %s rotate=%d", mirror, 90 * below(&random, 4)), 1, green,
                        1e-6);
    const double scale = 0.7 + random_unit(&random) / 2;
    expect_either_order(
        text("--transform %s rotate=%d scale=%g edge=zero", mirror, below(&random, 360), scale),
        scale, green, 5e-4);
    expect_either_order(text("--scatter 2 rotate=0..360 mode=add layer=%d", i), 0.5, green, 2e-3);
  }
}

QUICK_TEST(normals_turn_with_a_polar_map) {
  // All the normals of the strip lean to the right, which is clockwise around the disc.
  const Pixels found = render("-s 65 --math rgb(0.8,0.5,0.9) --usage normal --transform map=polar");
  expect_pixel(found, 32, 12, "0.8,0.5,0.9", 0.01);
  expect_pixel(found, 52, 32, "0.5,0.2,0.9", 0.01);
  expect_pixel(found, 32, 52, "0.2,0.5,0.9", 0.01);
}

// ---- Green ----

TEST(green_is_converted_only_when_asked) {
  run_script("write_both_conventions");
  const char *const cases[][2] = {
      {"-i up.png -o a.png y=down", "down.png"},
      {"-i down.png -o a.png y=up", "up.png"},
      {"-i down.png -o a.png y=down", "down.png"},
      {"-i down.png -o a.png", "down.png"},
      {"-i wall_NormalDX.png -o a.png y=up", "up.png"},
      {"-i bare.png y=down -o a.png y=up", "up.png"},
      {"-i up.png --as up -i down.png --blend mix with=up -o a.png", "down.png"},
      {"-i up.png --as up -i down.png --math 'x < 0.5 ? up : v' -o a.png y=up", "up.png"}};
  for (int i = 0; i < LENGTH(cases); i++)
    expect(largest_difference(decode_output("%s", cases[i][0]), decode(cases[i][1])) < 0.005,
           "%s differs from %s", cases[i][0], cases[i][1]);
}

// ---- Length ----

TEST(a_normal_map_becomes_bc5_with_unit_mipmaps) {
  succeed("gpunoise -s 64 --noise frequency=16 --normal-map 0.3 -o n.dds -o deep.dds depth=32");
  run_python("check_bc5_mipmaps");
}

TEST(resampled_normals_have_unit_length_and_a_reconstructed_blue) {
  copy_inputs();
  succeed("for name in long xy; do gpunoise -i $name.png -o $name.dds usage=normal; done");
  run_python("check_red_of_each_level");
  expect_pixel(decode_output("-i xy.png usage=normal -o a.png size=4"), 0, 0, "191,128,238", 0);
  const Pixels framed = render("-i xy.png usage=normal --transform scale=0.55 edge=zero");
  assert_true(moments(framed, 2).min > 0.93);
  expect_pixel(decode_output("-s 40 -i long.png usage=normal fit=stretch -o a.png"), 0, 0,
               "201,128,232", 0);
}

TEST(a_plain_copy_changes_no_normal) {
  copy_inputs();
  expect_same(decode_output("-i long.png usage=normal -o a.png"), decode("long.png"), "too long");
  expect_same(decode_output("-i xy.png usage=normal -o a.png"), decode("xy.png"), "no blue");
}
