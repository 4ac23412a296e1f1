// --synthesize
#include "support.h"

static double sharpness(Pixels image) {
  double sum = 0;
  for (int y = 1; y < image.height; y++)
    for (int x = 1; x < image.width; x++)
      sum += hypotf(*pixel(image, x, y) - *pixel(image, x - 1, y),
                    *pixel(image, x, y) - *pixel(image, x, y - 1));
  return sum / (image.width - 1) / (image.height - 1);
}

static void expect_alike(const char *path) {
  const Pixels source = render("-i %s", path), got = render("-i %s --synthesize -s 700x500", path);
  assert_true(got.width == 700 && got.height == 500);
  expect_near(moments(got, 0).deviation / moments(source, 0).deviation, 1, 0.07);
  expect_near(sharpness(got) / sharpness(source), 1, 0.1);
}

QUICK_TEST(it_keeps_contrast_and_sharpness) {
  run_words("-s 256x200 --no-seamless --noise cellular frequency=17.3 octaves=3 -o stones.npy");
  expect_alike("stones.npy");
}

TEST(photos_keep_their_contrast_and_sharpness) {
  if (!getenv("PHOTOS"))
    skip();
  char *rest = (char *)succeed("ls \"$PHOTOS\"/*.png");
  for (const char *path; (path = strtok_r(rest, "\n", &rest));)
    expect_alike(path);
}

// The source's green and blue say where each pixel came from.
TEST(every_pixel_of_every_map_is_one_pixel_of_the_source) {
  const char *wall = "-s 96x40 --noise white --as h --math rgb(h,x,y) --material height=h";
  const Pixels heights = render("%s --math v.height", wall);
  const Pixels got = render("%s --synthesize --math rgb(v.height,v.g,v.b)", wall);
  int moved = 0;
  for (int i = 0; i < 96 * 40; i++) {
    const float *own = pixel(got, i % 96, i / 96);
    assert_true(own[0] == *pixel(heights, (int)(own[1] * 96), (int)(own[2] * 40)));
    moved += (int)(own[1] * 96) != i % 96;
  }
  assert_true(moved > 96 * 20);
}

// The source has a row of bricks every 21.3 pixels, which fits none of these heights.
TEST(level_rows_of_bricks_keep_their_joints) {
  run_words(
      "-s 256 --no-seamless --noise frequency=60 --as n --pattern bricks count=4x12 gap=1.5%% "
      "--region 0,0,240x230 --math v*(0.5+n) -o wall.npy");
  for (int height = 480; height < 520; height += 13) {
    const Pixels got = render("-i wall.npy --synthesize -s 400x%d --threshold 0.3", height);
    int last = -1;
    bool was_joint = true;
    for (int y = 0; y < height + 30; y++) { // A joint's middle is dark from side to side.
      const bool is_joint = moments(window(got, 0, y, got.width, 1), 0).mean < 0.05;
      if (is_joint && !was_joint) {
        expect(last < 0 || fabs(y - last - 21.3) < 3, "joints at %d and %d of %d", last, y, height);
        last = y;
      }
      was_joint = is_joint;
    }
    assert_true(last > height);
  }
}

TEST(it_tiles_at_any_size) {
  run_words("-s 48 --no-seamless --noise frequency=7.7 octaves=2 -o part.npy");
  expect_seamless("-s 32 -i part.npy --synthesize", 48);
  expect_seamless("-s 96x40 -i part.npy --synthesize", 48);
  expect_seeded("--noise white --synthesize", "");
  expect_any_width("-i part.npy --synthesize");
  expect_error(2, "-s 15x64 --synthesize -o a.png", "the input is 15x64");
  expect_error(2, "-s 64 --synthesize patch=80% -o a.png", "too little choice");
  expect_error(2, "-s 16384 -i part.npy --synthesize -o a.png", "patches");
}

TEST(no_patch_comes_from_the_mask) {
  run_words("-s 128 --shape circle size=0.15 at=0.4,0.6 --as hole --noise frequency=20 "
            "--math hole>0.6?-1:v -o marred.npy");
  const char *job = "-s 300x200 --shape circle size=0.25 at=0.4,0.6 --as hole -i marred.npy";
  assert_true(moments(render("-q %s --synthesize", job), 0).min == -1);
  assert_true(moments(render("%s --synthesize mask=hole", job), 0).min > 0);
  expect_error(1, "-s 64 --noise white --as m --synthesize mask=m -o a.png",
               "no patch of 16 pixels fits");
}

// The occlusion says which column each pixel came from, so a cut is a step other than 1 in it.
TEST(cuts_follow_no_column_for_long) {
  const Pixels got = render("-s 512 --math x --as column --noise white --material height=v "
                            "ao=column --synthesize patch=40%% --math v.ao*512");
  int longest = 0;
  for (int x = 1; x < got.width; x++)
    for (int y = 0, run = 0; y < got.height; y++) {
      run = *pixel(got, x, y) - *pixel(got, x - 1, y) == 1 ? 0 : run + 1;
      longest = run > longest ? run : longest;
    }
  assert_in_range(longest, 1, 15);
}
