// Normal maps: how they turn, which way their green points, and their length.
#include "support.h"

#include "chains.h"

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

// Moving keeps a map's slopes, so a step that scales by `scale` needs heights scaled alike.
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
  succeed("gpunoise -s 32 --depth 16 --as h --normal-map 0.1 -o up.png --use h --normal-map 0.1 "
          "y=down -o down.png\n"
          "convert down.png -strip -set colorspace sRGB wall_NormalDX.png; cp wall_NormalDX.png "
          "bare.png");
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
  check_textures("blocks, deep = Texture('n.dds'), Texture('deep.dds')\n"
                 "assert blocks.format == 'bc5'\n"
                 "for level in range(7):\n"
                 "  found = deep.pixels(level)[..., :3]\n"
                 "  assert abs(np.linalg.norm(2 * found - 1, axis=3) - 1).max() < 1e-5\n"
                 "  assert abs(blocks.pixels(level)[..., :2] - found[..., :2]).max() < 0.08");
}

TEST(every_level_is_a_unit_long_and_a_missing_blue_is_worked_out) {
  copy_inputs();
  succeed("for name in long xy; do gpunoise -i $name.png -o $name.dds usage=normal; done");
  assert_string_equal(
      check_textures(
          "for name in 'long.dds', 'xy.dds':\n"
          "  print(*{round(255 * Texture(name).pixels(level)[0, 0, 0, 0]) for level in range(5)})"),
      "201\n191\n");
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
