// --scatter, against closed-form areas, NumPy, and the other steps.
#include "support.h"

TEST(scatter_without_jitter_is_a_grid_of_averaged_copies) {
  run_words("-s 96x48 --noise white -o a.npy --scatter 8x3 jitter=0 -o b.npy");
  run_python("check_grid_of_copies");
  const Pixels turned =
      render("-s 256 --shape star at=0.4,0.5 size=0.6 --scatter 2 jitter=0 rotate=90");
  const Pixels wanted =
      render("-s 128 --region 0,0,256 --shape star at=0.5,0.4 size=0.6 rotate=90");
  assert_true(correlation(turned, wanted) > 0.999);
}

QUICK_TEST(add_mode_sums_the_area_of_all_the_stamps) {
  const struct {
    const char *words;
    double mean, tolerance;
  } cases[] = {
      {"5x3", 1, 0.002},
      {"1 size=2.5 rotate=33", 6.25, 0.002},
      {"7x2 size=1.5 rotate=0..360 value=0.5", 1.125, 0.002},
      {"64 size=0.5..1.5", 13 / 12.0, 0.03},
      {"64 value=-1..2", 0.5, 0.08},
      {"600", 1, 0.03},
      {"64 mask=quarter", 0.25, 0.08},
  };
  for (int i = 0; i < LENGTH(cases); i++) {
    const char *job = text("-s 300 --math 0.25 --as quarter --shape circle --scatter %s mode=add",
                           cases[i].words);
    const double got = moments(render("%s", job), 0).mean / (M_PI * 0.16);
    expect(fabs(got / cases[i].mean - 1) < cases[i].tolerance, "%s gives %g, not %g", job, got,
           cases[i].mean);
  }
}

// The stamps' centres are recovered from a scatter of small ones, and discs are drawn at those.
TEST(each_mode_equals_discs_that_are_drawn_one_by_one) {
  run_words(
      "-s 384 --shape circle --as disc --math 1 --scatter 6 jitter=0.7 size=0.25 value=0.2..1 "
      "--math rgba(v,v.id,v.uv.r,v.uv.g) -o small.npy");
  const char *const modes[] = {"max", "add", "over"};
  for (int i = 0; i < LENGTH(modes); i++)
    run_words("-s 384 --shape circle --scatter 6 jitter=0.7 size=2 value=0.2..1 mode=%s "
              "--math rgb(v,v.id,0) -o %s.npy",
              modes[i], modes[i]);
  run_python("check_modes");
}

QUICK_TEST(sprites_are_composited_by_their_alpha) {
  const Pixels got =
      render("-s 64 --math rgba(1,0.5,0,0.5) --scatter 4 jitter=0 size=3 value=0.5 mode=over");
  const float wanted[] = {0.5f, 0.25f, 0, 1 - 1 / 512.0f};
  for (size_t i = 0; i < got.count; i++)
    expect_near(got.values[i], wanted[i % 4], 1e-6);
  // The colour of transparent pixels must not bleed.
  const Pixels rims =
      render("-s 64 --shape circle --math rgba(v>0,1,1,v) --scatter 5 size=0.5..2 mode=over");
  for (size_t i = 0; i < rims.count; i += 4)
    assert_true(rims.values[i + 3] < 1e-6f || rims.values[i] > 0.9999f);
}

// The first grid is too dense for the tuned shader, and the second is not.
TEST(a_pile_is_the_same_alone_and_joined_with_others) {
  const char *const grids[] = {"40 size=0.3..2 mode=over", "4 size=0.3..2 mask=n mode=add"};
  const char *const parts[] = {"v.r", "v.id", "v.uv.g", "v.b"};
  for (int i = 0; i < LENGTH(grids) * LENGTH(backends); i++) {
    const char *job = text("%s -s 70x50 --noise --as n --shape star --math rgba(n,0,x,v) "
                           "--scatter %s rotate=0..360 value=-1..2",
                           backends[i / LENGTH(grids)], grids[i % LENGTH(grids)]);
    const Pixels joined = render("%s --math rgba(v.r,v.id,v.uv.g,v.b)", job);
    for (size_t k = 0; k < LENGTH(parts); k++) {
      const Pixels alone = render("%s --math rgba(%s,0,0,0)", job, parts[k]);
      for (size_t at = 0; at < alone.count; at += 4)
        expect(alone.values[at] == joined.values[at + k], "%s of %s", parts[k], job);
    }
  }
}

TEST(the_mask_is_read_under_each_centre) {
  const Pixels got = render("-s 64 --math y<0.5 --as top --math 1 --scatter 8 jitter=0 mask=top");
  for (int y = 0; y < 64; y++)
    expect_near(*pixel(got, 5 * y, y), y < 32, 1e-6);
}

TEST(only_a_seamless_picture_has_stamps_across_the_wrap) {
  const char *job = "-s 64 --math 1 --scatter 4 jitter=0 size=3 mode=add";
  assert_true(render("%s", job).values[0] == 9 && render("%s --no-seamless", job).values[0] == 4);
}

// Hundreds of stamps lie near each pixel, and llvmpipe stops a shader that loops too often.
TEST(thin_or_masked_stamps_match_on_cpu_and_opengl) {
  const char *jobs[] = {
      "-s 512x2 --math 0.5 --scatter 1x2 rotate=0..360 value=0.2..1 mode=over",
      "-s 32 --math 0.02 --as m --math 0.5 --scatter 16 size=10 mask=m mode=over"};
  for (int i = 0; i < LENGTH(jobs); i++)
    expect_same(render("--backend cpu %s", jobs[i]), render("--backend gpu %s", jobs[i]), jobs[i]);
}

TEST(scatter_scales_tiles_and_follows_the_seed) {
  const char *stars = "--shape star soft=0.5 --scatter 8 size=0.5..2 rotate=0..360";
  expect_same_at_another_size(stars, 512, 0.008);
  expect_seeded(stars, "");
  expect_any_width("--scatter 3x2 size=0.5..2 rotate=0..360 mode=over --math v+v.id");
  expect_any_width("--scatter 9 mode=add");
  expect_seamless(text("-s 32 %s size=2..4", stars), 48);
  expect_seamless(text("-s 1009 %s size=2..4", stars), 6);
  // So many stamps lie in a block of the native kernel that it must sort them in parts.
  const char *dense = "-s 70x50 --noise white --scatter 150 mode=over";
  expect_same(render("%s", dense), render("%s %s", dense, backends[2]), dense);
}

// ---- Counts, kinds, guides and paths ----

TEST(a_count_gives_that_many_stamps_of_the_same_shape) {
  for (int count = 1; count < 40; count += 3)
    expect_near(
        moments(render("-s 128x96 --math 1 --scatter count=%d size=0.5 mode=add", count), 0).mean,
        0.25, 1e-4);
  expect_error(2, "--scatter -o a.png", "either a grid");
  expect_error(2, "--scatter 3 count=4 -o a.png", "either a grid");
}

TEST(each_stamp_is_one_of_the_kinds) {
  const char *job = "-s 96 --math 0.25 --as a --math 0.5 --as b --math 1 --as c --scatter 24 "
                    "jitter=0 stamps=a,b,c";
  const Pixels got = render("%s", job);
  int counts[5] = {0};
  for (int i = 0; i < 24 * 24; i++) {
    const float value = *pixel(got, i % 24 * 4, i / 24 * 4);
    assert_true(value == *pixel(got, i % 24 * 4 + 3, i / 24 * 4 + 3));
    counts[lrintf(4 * value)]++;
  }
  assert_true(counts[1] > 150 && counts[2] > 150 && counts[4] > 150 && counts[0] + counts[3] == 0);
  const Pixels maps =
      render("-s 64 --math #f00 --material height=1 relief=0.1 --as a --math #00f --material "
             "height=1 relief=0.4 --as b --scatter 8 jitter=0 stamps=a,b --math "
             "v.height-(0.25*v.r+v.b)");
  expect_near(fabs(moments(maps, 0).min) + moments(maps, 0).max, 0, 1e-5);
  expect_error(2, "--as a --ramp fire --as b --scatter 2 stamps=a,b -o a.png", "not of one kind");
}

TEST(guides_and_pivots_equal_their_plain_keys) {
  const char *stamp = "-s 96 --math 0.25 --as g --shape star soft=1 at=0.4,0.5";
  const char *const pairs[][2] = {{"size=2 size-by=g", "size=0.5"},
                                  {"rotate=10 rotate-by=g", "rotate=100"},
                                  {"pivot=0.5,1 rotate=90", "rotate=90 --transform move=0.125,0"}};
  for (int i = 0; i < LENGTH(pairs); i++)
    assert_true(correlation(render("%s --scatter 4 %s", stamp, pairs[i][0]),
                            render("%s --scatter 4 %s", stamp, pairs[i][1])) > 0.995);
}

// The path runs right and then down, across the bottom edge.
TEST(stamps_follow_a_path) {
  const Pixels got = render("-s 100 --math x --scatter 8 path=M.1.7h.4v.4 size=0.8");
  for (int i = 0; i < 4; i++) {
    expect_pixel(got, 17 + 10 * i, 67, "0.8125", 0.01);
    expect_pixel(got, 52, 77 + 10 * i, "0.8125", 0.01);
  }
  expect_near(moments(got, 0).mean, 8 * 0.0064 / 2, 3e-4);
  expect_any_width("--scatter count=40 path=M.1.7q2,0,.3-1 jitter=1 mode=over");
  expect_error(2, "--scatter count=513 path=M0,0h1 -o a.png", "at most 512");
  expect_error(2, "--scatter 5 path=M0,0 -o a.png", "no length");
}
