// --transform, against NumPy and pictures with a formula.
#include "support.h"

// `reference` is a key of REFERENCES in transform_test.py.
static void expect_as_numpy(const char *words, const char *reference, double tolerance) {
  run_words("-s 48 --noise white -o a.npy --transform %s -o b.npy", words);
  run_python("check %s %g", reference, tolerance);
}

TEST(whole_pixel_transforms_are_exact) {
  expect_as_numpy("", "unchanged", 0);
  expect_as_numpy("mirror=x", "mirrored", 0);
  expect_as_numpy("mirror=y move=0.25,-2.125", "flipped_and_moved", 0);
  expect_as_numpy("mirror=x rotate=90 move=25%,0", "mirrored_rotated_and_moved", 0);
  expect_as_numpy("move=0.25,0 edge=zero", "moved_right_over_zeros", 0);
  expect_as_numpy("move=0,-0.25 edge=clamp", "moved_up_and_clamped", 0);
  expect_as_numpy("move=0,-0.25 --no-seamless", "moved_up_and_clamped", 0);
}

TEST(shrinking_averages_pixels) {
  expect_as_numpy("repeat=8x4", "repeated", 1e-6);
  expect_as_numpy("repeat=8x4 --no-seamless", "repeated", 1e-6);
  expect_as_numpy("scale=0.5 edge=zero", "halved_over_zeros", 1e-6);
  const Moments mean = moments(render("-s 8200x2 --math x --transform repeat=1000000"), 0);
  assert_true(mean.min == mean.max && fabs(mean.min - 0.5) < 1e-4);
  assert_true(
      moments(render("-s 131072x1 --math x --transform repeat=512x1 scale=512x1"), 0).deviation >
      0.28);
  const char *grid = "-s 48 --pattern bricks count=8x4 offset=0 --as t --noise white";
  assert_true(largest_difference(render("%s --transform uv=t.uv", grid),
                                 render("%s --transform repeat=8x4", grid)) < 1e-4);
  // A pixel at the corner of a hexagon has other tiles on both sides.
  assert_true(moments(render("-s 200 --pattern hex gap=2%% --as t --shape circle size=0.3 "
                             "--transform uv=t.uv --math v*(t==0)"),
                      0)
                  .max == 0);
  const Pixels polar = render("-s 256 --pattern checker count=128x2 --transform map=polar");
  for (int x = 130; x < 136; x++)
    expect_near(*pixel(polar, x, 131), 0.5, 0.15);
}

#define WAVES "--math sin(2*pi*x)+cos(4*pi*y)"

static double waves(double x, double y) {
  return sin(2 * M_PI * x) + cos(4 * M_PI * y);
}

QUICK_TEST(the_order_is_mirror_scale_rotate_move) {
  const Pixels got =
      render("-s 300x200 " WAVES " --transform mirror=x scale=1.5x0.8 rotate=30 move=0.1,0.2");
  for (int y = 0; y < 200; y += 3)
    for (int x = 0; x < 300; x += 3) {
      const double right = x + 0.5 - 150 - 30, down = y + 0.5 - 100 - 40, turn = M_PI / 6;
      const double u = -(right * cos(turn) + down * sin(turn)) / 1.5 / 300;
      const double v = (down * cos(turn) - right * sin(turn)) / 0.8 / 200;
      expect_near(*pixel(got, x, y), waves(u + 0.5, v + 0.5), 0.006);
    }
}

QUICK_TEST(polar_goes_clockwise_from_the_top_and_outward) {
  const Pixels got = render("-s 300x200 " WAVES " --transform map=polar repeat=3x1 move=0,0.1");
  for (int y = 0; y < 200; y += 3)
    for (int x = 0; x < 300; x += 3) {
      const double right = x + 0.5 - 150, up = 100 - (y + 0.5), radius = hypot(right, up);
      if (radius > 20)
        expect_near(*pixel(got, x, y), waves(3 * atan2(right, up) / (2 * M_PI), radius / 150 - 0.1),
                    0.01);
    }
}

QUICK_TEST(uv_reads_at_red_and_green) {
  const Pixels got = render("-s 200 --math rgb(y*y,1.3-x,0) --as at " WAVES " --transform uv=at");
  for (int y = 0; y < 200; y += 3)
    for (int x = 0; x < 200; x += 3)
      expect_near(*pixel(got, x, y), waves(pow((y + 0.5) / 200, 2), 1.3 - (x + 0.5) / 200), 0.003);
}

TEST(a_transform_that_breaks_tiling_gives_a_warning) {
  const char *const tiling[] = {"rotate=90 move=0.3,0.1",  "scale=0.333",
                                "repeat=2 scale=2",        "repeat=3 edge=clamp",
                                "rotate=45 scale=0.70711", "rotate=30 scale=0.7 edge=zero",
                                "map=polar edge=zero",     "rotate=30 --no-seamless"};
  const char *const broken[] = {"rotate=30",
                                "scale=2",
                                "scale=1x0.7",
                                "rotate=90 -s 96x40",
                                "move=0.1,0 edge=zero",
                                "move=0.1,0 edge=clamp",
                                "map=polar"};
  for (int i = 0; i < LENGTH(tiling); i++)
    assert_string_equal(succeed("gpunoise -s 32 --transform %s -o a.png 2>&1", tiling[i]), "");
  for (int i = 0; i < LENGTH(broken); i++)
    expect_contains(succeed("gpunoise -s 32 --transform %s -o a.png 2>&1", broken[i]),
                    "warning: --transform: the result does not tile");
}

TEST(transform_scales_and_tiles) {
  expect_same_at_another_size("--octaves 2 --transform rotate=20 scale=1.3", 512, 0.003);
  expect_any_width("--transform rotate=20 scale=0.3 repeat=5");
  expect_any_width("--transform map=polar edge=zero");
  expect_seamless("-s 32 --octaves 2 --transform rotate=45 scale=0.70711", 48);
  expect_seamless("-s 1009 --transform repeat=3x2 move=0.1,0.2", 4);
}

// The native kernel takes shortcuts for whole spans of pixels, which the shader does not have.
TEST(every_path_of_a_wide_mapping_matches_the_shader) {
  const char *const places[] = {"x+1.3,y+0.6", "x-0.4,y*1.017", "x+0.03*sin(20*x),y", "3*x,y+x",
                                "x+1e7*(hash(x,y)>0.99),y"};
  const char *const edges[] = {"wrap", "clamp", "zero"};
  for (int i = 0; i < LENGTH(places) * LENGTH(edges); i++) {
    const char *job =
        text("-s 300x20 --math rgb(%s,0) --as uv --noise white --transform uv=uv edge=%s",
             places[i / LENGTH(edges)], edges[i % LENGTH(edges)]);
    expect_same(render("%s", job), render("%s %s", backends[1], job), job);
  }
}

TEST(a_fold_mirrors_one_wedge) {
  const Pixels got = render("-s 101 --no-seamless --math rgb(x,y,0) --transform fold=5");
  for (int i = 0; i < 101 * 101; i++) {
    const int right = i % 101 - 50, up = 50 - i / 101;
    const double angle = fabs(remainder(atan2(right, up), 2 * M_PI / 5)),
                 radius = hypot(right, up) / 101;
    if (radius < 0.48)
      expect_pixel(got, i % 101, i / 101,
                   text("%g,%g", 0.5 + radius * sin(angle), 0.5 - radius * cos(angle)), 1e-4);
  }
  expect_contains(shell("gpunoise -s 16 --transform fold=5 -o a.png").err, "does not tile");
  assert_string_equal(shell("gpunoise -s 16 --transform fold=4 -o a.png").err, "");
}
