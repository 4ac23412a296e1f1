// --erode, checked by how water would drain from the result.
#include "support.h"

#define RIDGED "--noise fractal=ridged --normalize"
#define CONE "--math 1-2*hypot(x-0.5,y-0.5)"

// Returns the steepest drop per pixel from `at`, and sets `next` to the index of that neighbour.
static double steepest_descent(Pixels land, size_t at, size_t *next) {
  const int x = (int)(at % land.width), y = (int)(at / land.width);
  double steepest = 0;
  *next = at;
  for (int i = 0; i < 9; i++) {
    const int across = i % 3 - 1, down = i / 3 - 1;
    const float *there = pixel(land, x + across, y + down);
    const double slope = i == 4 ? 0 : ((double)land.values[at] - *there) / hypot(across, down);
    if (slope > steepest) {
      steepest = slope;
      *next = (size_t)(there - land.values);
    }
  }
  return steepest;
}

static bool is_on_edge(Pixels land, size_t at) {
  const int x = (int)(at % land.width), y = (int)(at / land.width);
  return x == 0 || y == 0 || x == land.width - 1 || y == land.height - 1;
}

// Follows a drop downhill from each pixel of land. Returns the fraction of drops that drain away,
// and counts the drops that pass each pixel.
static double drained_share(Pixels land, float sea, bool has_edges, Pixels *visits) {
  double drops = 0, drained = 0;
  size_t *next = scratch(land.count * sizeof *next);
  for (size_t at = 0; at < land.count; at++)
    steepest_descent(land, at, &next[at]);
  for (size_t start = 0; start < land.count; start++) {
    if (land.values[start] <= sea)
      continue;
    drops++;
    for (size_t at = start;; at = next[at]) {
      const bool leaves = land.values[at] <= sea || (has_edges && is_on_edge(land, at));
      drained += leaves;
      if (leaves || next[at] == at)
        break;
      if (visits)
        visits->values[at]++;
    }
  }
  return drained / drops;
}

static double widely_blurred_correlation(const char *before, const char *after) {
  return correlation(render("%s --blur 4%%", before), render("%s --blur 4%%", after));
}

TEST(the_land_drains_and_keeps_its_large_shapes) {
  const int sides[] = {384, 384, 384, is_long_run() ? 2048 : 100};
  for (int i = 0; i < (IS_SANITIZED ? 1 : LENGTH(sides)); i++) {
    const char *before = text("--size %d --seed %d " RIDGED, sides[i], i);
    const char *after = text("%s --erode sea=0.3", before);
    assert_true(drained_share(render("%s", before), 0.3f, false, NULL) < 0.5);
    expect_near(drained_share(render("%s", after), 0.3f, false, NULL), 1, 0.005);
    expect_near(widely_blurred_correlation(before, after), 1, 0.1);
  }
}

TEST(water_leaves_at_the_lowest_point_or_over_the_edges) {
  const Pixels closed = render("--size 150x90 " RIDGED " --erode");
  expect_near(drained_share(closed, 0, false, NULL), 1, 0.005);
  const Pixels open = render("--no-seamless --size 150x90 " RIDGED " --erode");
  expect_near(drained_share(open, 0, true, NULL), 1, 0.005);
  // A sea level of -1 has no special meaning.
  const Pixels deep = render("--size 100 " RIDGED " --math 4*v-3 --erode sea=-1");
  expect_near(drained_share(deep, -1, false, NULL), 1, 0.005);
  assert_true(drained_share(deep, -3, false, NULL) < 0.5);
}

QUICK_TEST(the_sea_bed_and_a_strength_of_zero_change_nothing) {
  const Pixels before = render("--size 100 " RIDGED);
  expect_same(before, render("--size 100 " RIDGED " --erode 0"), "strength 0");
  expect_same(before, render("--size 100 " RIDGED " --erode sea=1"), "all sea");
  const Pixels after = render("--size 100 " RIDGED " --erode sea=0.5");
  for (size_t i = 0; i < before.count; i++)
    assert_true(before.values[i] <= 0.5f ? after.values[i] == before.values[i]
                                         : after.values[i] >= 0.5f);
  expect_same(render("--size 100 --math 0.25"), render("--size 100 --math 0.25 --erode"), "level");
}

// The gullies on a cone run equally in all directions. A bias towards the grid's axes or diagonals
// would show in the fourth and eighth harmonics of the directions of their walls.
TEST(valleys_favour_no_direction) {
  skip_if_sanitized();
  const Pixels land = render("--size 512 " CONE " --erode sea=0.05 --blur 2 --as fine --blur 5 "
                             "--math fine-v");
  double fourth = 0, eighth = 0, sum = 0;
  for (int y = 0; y < land.height; y++)
    for (int x = 0; x < land.width; x++) {
      const double across = *pixel(land, x + 1, y) - *pixel(land, x - 1, y);
      const double down = *pixel(land, x, y + 1) - *pixel(land, x, y - 1);
      const double weight = hypot(x - 256, y - 256) < 220 ? hypot(across, down) : 0;
      fourth += weight * cos(4 * atan2(down, across));
      eighth += weight * cos(8 * atan2(down, across));
      sum += weight;
    }
  assert_true(sum > 50);
  expect_near(fourth / sum, 0, 0.04);
  expect_near(eighth / sum, 0, 0.02);
}

// This plain is far longer than the distance that the iterations of one level can cover.
TEST(a_long_plain_has_no_terraces) {
  skip_if_sanitized();
  const Pixels land = render("--size 1024x128 --math x<0.01?0:x>0.98?1:0.01 --erode talus=90");
  for (int x = 50; x < 850; x++)
    expect_near(moments(window(land, x + 1, 0, 1, 128), 0).mean,
                moments(window(land, x, 0, 1, 128), 0).mean, 0.002);
}

static double share_steeper_than(Pixels land, double height, double degrees) {
  double count = 0;
  for (size_t at = 0, next; at < land.count; at++)
    count += steepest_descent(land, at, &next) * height * land.width > tan(degrees * M_PI / 180);
  return count / (double)land.count;
}

TEST(steep_rock_crumbles_and_hard_rock_stays) {
  const char *job = "--size 200 " RIDGED;
  assert_true(share_steeper_than(render("%s --erode height=0.1 talus=90", job), 0.1, 35) > 0.2);
  expect_near(share_steeper_than(render("%s --erode height=0.1 talus=25", job), 0.1, 35), 0, 0.08);

  const Pixels wear = render("--size 200 --math x>0.5 --as hard " CONE
                             " --erode hardness=hard sea=0 --math v.wear");
  // Only the inland part is compared, since river mouths cut into rock of any hardness.
  assert_true(moments(window(wear, 110, 50, 60, 100), 0).mean < 0.002);
  assert_true(moments(window(wear, 30, 50, 60, 100), 0).mean > 0.03);
}

TEST(the_fields_record_flow_sediment_and_wear) {
  const char *job = "--size 256 " RIDGED " --as before --erode sea=0.3";
  Pixels visits = new_pixels(256, 256, 1);
  drained_share(render("%s", job), 0.3f, false, &visits);
  for (size_t i = 0; i < visits.count; i++)
    visits.values[i] = log2f(fmaxf(visits.values[i], 1));
  expect_near(correlation(visits, render("%s --math v.flow", job)), 1, 0.3);
  expect_near(
      correlation(render("%s --math max(before-v,0)", job), render("%s --math v.wear", job)), 1,
      0.1);

  // A crater fills.
  const Pixels silt = render("--size 128 " CONE " --math v>0.7?1.4-v:v --erode 0.5 sea=0 "
                             "--math v.sediment");
  assert_true(*pixel(silt, 64, 64) > 0.5 && *pixel(silt, 64, 30) < 0.2);
  const Pixels all = render("%s --math rgb(v.flow,v.sediment,v.wear)", job);
  for (int channel = 0; channel < 3; channel++)
    assert_true(moments(all, channel).min >= 0 && moments(all, channel).max <= 1);
}

TEST(erode_scales_tiles_and_follows_the_seed) {
  expect_seamless("--size 32 --erode", 8);
  expect_seamless("--size 96x40 --erode", 8);
  expect_same_at_another_size(RIDGED " --erode sea=0.3", 512, 0.035);
  expect_any_width("--erode");
  expect_near(moments(render("--size 65536x2 --math 0.5+x/2 --erode"), 0).mean, 0.75, 0.1);
  const Pixels first = render("--size 128 " CONE " --erode");
  assert_true(largest_difference(first, render("--size 128 " CONE " --erode layer=9")) > 0.01);
  assert_true(largest_difference(first, render("--size 128 --seed 9 " CONE " --erode")) > 0.01);
  expect_same(window(first, 100, -7, 50, 30),
              render("--size 128 --region 100,-7,50x30 " CONE " --erode"), "a region");
}

QUICK_TEST(an_imported_map_may_be_in_metres) {
  run_words("--size 160 " RIDGED " --math 3000*v-400 -o metres.npy");
  const Pixels land = render("-i metres.npy --erode sea=0 height=0.00002");
  expect_near(drained_share(land, 0, false, NULL), 1, 0.005);
  assert_true(moments(land, 0).min == -400 && moments(land, 0).max > 1500);
  expect_contains(succeed("gpunoise -i metres.npy --erode -o a.npy 2>&1"),
                  "the heights span 3000, which is 150 times the picture's width");
  expect_contains(succeed("gpunoise -i metres.npy --erode height=0.00002 -o a.png 2>&1"),
                  "lies outside 0..1");
}

QUICK_TEST(invalid_erode_commands_are_refused) {
  const Pixels holed = new_pixels(8, 8, 1);
  holed.values[9] = NAN;
  save_npy("holed.npy", holed);
  expect_error(1, "-i holed.npy --erode -o a.png", "--erode: the height field has holes");
  expect_error(1, "-i holed.npy --as h --noise --erode hardness=h -o a.png", "hardness has holes");
  expect_error(2, "--erode height=-1 -o a.png", "height= cannot be negative");
  expect_error(2, "--erode hardness=rock.png -o a.png", "write -i rock.png --as NAME");
  expect_error(2, "--erode hardness=maps/rock.png -o a.png", "write -i maps/rock.png --as NAME");
  expect_error(2, "--erode -1 -o a.png", "from 0 to 100");
  expect_error(2, "--size 16385x16384 --erode -o a.png", "at most 2^28 pixels");
  expect_error(2, "--size 65537x2 --erode -o a.png", "65536 on a side");
}

TEST(the_same_erosion_runs_once) {
  assert_string_equal(
      succeed("gpunoise -s 64 --as a --erode layer=1 --as b --use a --erode layer=1 --math v+b -o "
              "a.png --explain | grep -c 'sweep [0-9]* *erode'"),
      "1\n");
}
