// --pattern, against closed-form areas and tiles that are placed one by one.
#include "support.h"

// The area of a convex tile after its sides move inward by `by`. `tangents` is the sum of the
// tangents of half its exterior angles.
static double shrunk(double area, double perimeter, double tangents, double by) {
  return area - perimeter * by + tangents * by * by;
}

QUICK_TEST(tile_areas_match_their_closed_forms) {
  const double brick = 1 / 48.0, around = 2 * (1 / 4.0 + 1 / 12.0), plank = sqrt(0.5) / 8;
  const double slope = hypot(1 / 14.0, 1 / 24.0), lean = atan2(14, 24);
  const double hex_tangents = 2 * tan(lean) + 4 * tan(M_PI / 4 - lean / 2);
  const struct {
    const char *words;
    double area;
  } cases[] = {
      {"bricks gap=0", 1},
      {"bricks gap=0.02 offset=random", 48 * shrunk(brick, around, 4, 0.01)},
      {"bricks gap=0.1%", 48 * shrunk(brick, around, 4, 0.0005)},
      {"bricks gap=0.02 round=0.03", 48 * (shrunk(brick, around, 4, 0.01) - (4 - M_PI) * 0.0009)},
      {"bricks gap=0 bevel=0.02", 48 * (brick - around * 0.01 + 4 * 0.0004 / 3)},
      {"hex gap=0.02", 56 * shrunk(1 / 56.0, 4 * slope + 1 / 6.0, hex_tangents, 0.01)},
      {"hex round=0.05", 56 * (shrunk(1 / 56.0, 4 * slope + 1 / 6.0, hex_tangents, 0.005) -
                               (hex_tangents - M_PI) * 0.0025)},
      {"herringbone gap=0.02", 32 * shrunk(1 / 32.0, 10 * plank, 4, 0.01)},
      {"checker", 0.5},
  };
  for (int i = 0; i < LENGTH(cases); i++) {
    const double got = moments(render("-s 509 --pattern %s", cases[i].words), 0).mean;
    expect(fabs(got - cases[i].area) < 0.001, "%s covers %g, not %g", cases[i].words, got,
           cases[i].area);
  }
}

QUICK_TEST(bricks_lie_where_the_manual_says) {
  for (int seed = 0; seed < 2; seed++) {
    const Pixels got = render("-s 96x64 --seed %d --pattern bricks count=3x4 offset=0.25 gap=%.9f "
                              "--math rgb(v,v.uv,v.uv.r)",
                              seed, 2 / 96.0);
    for (int y = 0; y < 64; y++)
      for (int x = 0; x < 96; x++) {
        const int along = (x + 96 - y / 16 * 8) % 32, down = y % 16;
        expect_near(pixel(got, x, y)[0], along % 31 && down % 15, 1e-4);
        expect_near(pixel(got, x, y)[1], (down + 0.5) / 16, 1e-6);
        expect_near(pixel(got, x, y)[2], (along + 0.5) / 32, 1e-6);
      }
  }
  const Pixels random = render("-s 96x64 --pattern bricks count=3x4 offset=random --math v.uv.r");
  expect_near(*pixel(random, 0, 0), 0.5 / 32, 1e-6);
  assert_true(*pixel(random, 0, 16) != *pixel(random, 0, 32));
}

// Each id must be one whole tile, wherever the wrap cuts it.
TEST(each_tile_has_one_id_and_its_own_uv) {
  const char *const kinds[] = {"bricks count=3x5 offset=random", "bricks count=5x3 offset=0.333",
                               "hex count=5x6", "herringbone count=6x7", "checker count=2x4"};
  const int counts[] = {15, 15, 30, 42, 8};
  for (int i = 0; i < LENGTH(kinds); i++) {
    run_words("-s 419x331 --pattern %s --as t --pack t.uv.r,t.uv.g,t.id -o t.npy", kinds[i]);
    run_python("check_ids_and_uv %d", counts[i]);
  }
}

// A pixel is in a joint if it lies within half the gap of another tile, along either axis.
TEST(joints_lie_between_the_tiles) {
  const char *const kinds[] = {"bricks", "hex count=5x4", "herringbone count=4x5"};
  for (int i = 0; i < LENGTH(kinds); i++) {
    run_words("-s 400x300 --pattern %s gap=3%% --math rgb(v,v.id,0) -o t.npy", kinds[i]);
    run_python("check_joints");
  }
}

TEST(an_endless_pattern_goes_on_without_repeating) {
  const char *job = "-s 64 --no-seamless --pattern bricks count=4x5 offset=0 --math rgb(v,v.id,0)";
  const Pixels near = render("%s", job), far = render("%s --region 640000000000,-6400,64", job);
  for (size_t i = 0; i < near.count; i += 3)
    assert_true(fabsf(near.values[i] - far.values[i]) < 1e-4f &&
                near.values[i + 1] != far.values[i + 1]);
}

TEST(a_count_that_cannot_tile_is_refused_with_the_nearest_that_can) {
  const char *const cases[][2] = {
      {"bricks count=4x7", "the nearest that can is 4x8"},
      {"bricks count=4x10 offset=0.333", "the nearest that can is 4x9"},
      {"bricks count=4x1 offset=0.2", "the nearest that can is 4x5"},
      {"hex count=5", "the nearest that can is 5x6"},
      {"herringbone count=5", "the nearest that can is 6x5"},
      {"checker count=1x3", "the nearest that can is 2x4"},
      {"hex offset=0", "offset is a key of bricks only"},
  };
  for (int i = 0; i < LENGTH(cases); i++)
    expect_error(2, text("--pattern %s -o a.png", cases[i][0]), cases[i][1]);
}

TEST(a_gap_wider_than_a_tile_gives_a_warning) {
  expect_contains(succeed("gpunoise -s 32 --pattern bricks gap=0.1 -o a.png 2>&1"),
                  "the gap is wider than a tile");
  assert_string_equal(succeed("gpunoise -s 32 --pattern bricks gap=0.08 -o a.png 2>&1"), "");
}

TEST(pattern_scales_tiles_and_follows_the_seed) {
  const char *const kinds[] = {"bricks", "hex", "herringbone", "checker"};
  for (int i = 0; i < LENGTH(kinds); i++) {
    expect_same_at_another_size(text("--pattern %s bevel=1%% round=1%%", kinds[i]), 500, 0.008);
    expect_seeded(text("--pattern %s count=16", kinds[i]), "--math v.id");
    expect_any_width(text("--pattern %s round=0.1 --math v+v.id+v.uv", kinds[i]));
  }
  // Around the origin, the seamless pattern equals the endless one.
  const char *const sizes[] = {"32", "96x40", "1009"};
  for (int i = 0; i < LENGTH(sizes) * LENGTH(kinds); i++) {
    const char *job =
        text("-s %s --region -9,-9,18 --pattern %s bevel=2%%", sizes[i / 4], kinds[i % 4]);
    assert_true(largest_difference(render("%s", job), render("%s --no-seamless", job)) < 1e-3);
  }
}

// ---- Bonds, ashlar and weaves ----

// Each tile's own .uv must be the place within the box that --regions finds round it.
TEST(bonds_and_ashlar_are_rectangles_with_their_own_ids_and_places) {
  const struct {
    const char *words;
    int least, most;
  } cases[] = {{"bricks count=4x6 bond=stack", 24, 24},
               {"bricks count=4x6 bond=english", 36, 36},
               {"bricks count=4x6 bond=flemish", 48, 48},
               {"ashlar count=4x6", 26, 60}};
  for (int i = 0; i < LENGTH(cases); i++) {
    run_words(
        "-s 720 --pattern %s gap=0.003 --as p --use p.id -o id.npy --use p.uv -o uv.npy --use p "
        "--regions --as r -o value.npy --use r.uv -o box.npy --use r.id -o region.npy",
        cases[i].words);
    run_python("check_rectangles %d %d", cases[i].least, cases[i].most);
    expect_any_width(text("--pattern %s --math v+v.id+v.uv.r", cases[i].words));
  }
  expect_seeded("--pattern ashlar count=16", "--math v.id");
  expect_error(2, "--pattern bricks bond=flemish count=4x5 -o a.png", "rows must be even");
}

TEST(a_weave_follows_its_draft) {
  const int drafts[][3] = {{1, 1, 1}, {3, 1, 1}, {2, 2, -1}, {1, 4, 2}, {2, 2, 2}};
  for (int k = 0; k < LENGTH(drafts); k++) {
    const int over = drafts[k][0], threads = over + drafts[k][1], shift = drafts[k][2];
    const Pixels got = render("-s 60 --pattern weave count=20 over=%d under=%d shift=%d --math "
                              "rgb(v.upright,v.uv.r,v.id)",
                              over, drafts[k][1], shift);
    for (int j = 0; j < 20; j++)
      for (int i = 0; i < 20; i++) {
        const float *own = pixel(got, 3 * i + 1, 3 * j + 1);
        const int is_upright = (j - i * shift + 20 * threads) % threads < over;
        assert_true(own[0] == (float)is_upright);
        int counts[2] = {0}; // Of the thread's crossings that show, before this one and after it.
        for (int side = 0, step = -3; side < 2; side++, step = 3)
          for (const float *next;
               (next = pixel(got, 3 * i + 1 + !is_upright * step * (counts[side] + 1),
                             3 * j + 1 + is_upright * step * (counts[side] + 1)))[0] == own[0];
               counts[side]++)
            assert_true(next[2] == own[2]);
        expect_near(own[1], (counts[0] + 0.5) / (counts[0] + counts[1] + 1), 1e-5);
      }
  }
  expect_error(2, "--pattern weave under=2 shift=0 -o a.png", "never pass under");
  expect_error(2, "--pattern weave under=2 count=10 -o a.png", "nearest that can is 9x9");
}
