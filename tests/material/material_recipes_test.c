// The library of materials.
#include "support.h"

static const char *recipe(const char *name) {
  return text("--recipe %s/examples/materials/%s.recipe", source_folder(), name);
}

static const char *const solids[] = {"bricks", "planks", "pebbles", "leaves", "hex-tiles"};

QUICK_TEST(each_surface_material_writes_four_maps_without_warnings) {
  for (int i = 0; i < LENGTH(solids); i++) {
    assert_string_equal(
        succeed("gpunoise -s 96 %s 2>&1; cd %s; echo *", recipe(solids[i]), solids[i]),
        "albedo.png height.png normal.png orm.png\n");
    assert_true(moments(render("-i %s/height.png", solids[i]), 0).deviation > 0.01);
    expect_contains(succeed("gpunoise --help %s", strchr(recipe(solids[i]), ' ')), "Parameters");
  }
}

TEST(every_backend_writes_the_same_files) {
  skip_if_sanitized();
  const char *const names[] = {"bricks", "pebbles",   "portal", "planks",
                               "leaves", "hex-tiles", "planet"};
  for (int i = 0; i < (is_long_run() ? LENGTH(names) : 1); i++)
    for (int k = 0; k < LENGTH(backends); k++)
      succeed("gpunoise %s -s 200 --slices 1 %s --out-dir %d; diff -r {0,%d}/%s", recipe(names[i]),
              backends[k], k, k, names[i]);
}

TEST(the_brick_wall_is_alike_at_any_size) {
  succeed("gpunoise %s --sweep side 256 1024 -s {side} --out-dir {side}", recipe("bricks"));
  const char *const maps[] = {"albedo", "height", "orm"};
  for (int i = 0; i < LENGTH(maps); i++)
    assert_true(
        correlation(render("-i 256/bricks/%s.png --channel r", maps[i]),
                    render("-s 256 -i 1024/bricks/%s.png fit=stretch --channel r", maps[i])) > 0.9);
}

// Counts the joints that cross the middle of the picture from top to bottom.
static int count_courses(const char *keys) {
  const Pixels rows =
      render("-s 512 --call bricks wear=0 %s --math v.height --transform repeat=512x1", keys);
  int courses = 0;
  for (int y = 0; y < rows.height; y++)
    courses += *pixel(rows, 0, y) < 0.4f && *pixel(rows, 0, y + 1) >= 0.4f;
  return courses;
}

TEST(the_bricks_have_their_count) {
  assert_int_equal(count_courses(""), 16);
  assert_int_equal(count_courses("count=2x6"), 6);
  assert_int_equal(count_courses("count=10x30"), 30);
  expect_error(2, "--call bricks count=many -o a.png", "count=many: must be N or WxH");
}

QUICK_TEST(the_tutorial_matches_the_brick_recipe) {
  succeed("diff <(sed -n '/^```sh/,/^```$/p' '%s/docs/tutorial.md' | grep -Ev '^(```|#|$)') "
          "<(grep -Ev '^(#|$)' %s)",
          source_folder(), strchr(recipe("bricks"), ' '));
}

static const char *const library[][2] = {
    {"bricks", "wear=0.9 clay=#a98 mortar=#123"},
    {"hex-tiles", "glaze=#a31 grout=#222 variation=1 crazing=0.9"},
    {"planks", "rows=7 wood=#753 knots=1 roughness=0.3"},
    {"pebbles", "large=0.4 sand=0.3 veins=0.8 wet=0.5"},
    {"leaves", "count=4 age=0.9 spots=1 wet=1"},
    {"landscape", "sea=0.1 erosion=1 snow=0.2 trees=0.3 sun=10,50"},
    {"planet", "sea=0.4 warmth=0.1 rain=-0.2 clouds=0.9"},
    {"portal", "hue=0.02 hot=0.12 twist=-1 wisps=0.2 sparks=1 --slices 3"},
    {"tile-photo", "photo=photo.png even=0.5 shift=0.6 relief=0.05 roughness=0.4"}};

TEST(the_recipes_of_1_1_0_run_and_write_the_files_of_the_library) {
  run_words("-s 60x48 --no-seamless --ramp wood -o photo.png");
  for (int i = 0; i < LENGTH(library); i++) {
    const char *green = strcmp(library[i][0], "portal") == 0 ? "" : "green=down";
    const char *keys = text("%s %s -s 48", green, library[i][1]);
    succeed("gpunoise --recipe '%s/tests/stored/1.1.0/%s.recipe' %s --out-dir old; "
            "gpunoise --recipe %s %s --out-dir new",
            source_folder(), library[i][0], keys, library[i][0], keys);
  }
  succeed(
      "diff <(ls old/tile-photo) <(ls new/tile-photo); rm -r new/tile-photo"); // It is quilted now.
  // The files' tags of their usage may differ.
  assert_string_equal(
      succeed(
          "cd new; for file in */*; do cmp <(convert $file rgba:-) <(convert ../old/$file rgba:-); "
          "done; ls */* | wc -l"),
      "32\n");
}

TEST(a_call_gives_the_maps_that_its_recipe_writes) {
  run_words("-s 60x48 --no-seamless --ramp wood -o photo.png");
  for (int i = 0; i < LENGTH(library); i++) {
    const char *name = library[i][0];
    if (strcmp(name, "portal") != 0)
      assert_string_equal(
          succeed("gpunoise --recipe %s %s -s 48; gpunoise -s 48 --call %s %s -o "
                  "'called/{map}.png' 2>&1; "
                  "for map in albedo height normal orm; do cmp {called,%s}/$map.png; done",
                  name, library[i][1], name, library[i][1], name),
          "");
  }
}

QUICK_TEST(the_last_image_of_a_material_recipe_is_its_colour) {
  succeed("gpunoise -s 32 --recipe bricks.recipe -o wall.png; cmp wall.png bricks/albedo.png");
}

TEST(the_format_parameter_writes_dds) {
  const char *const names[] = {"bricks",    "planks", "pebbles",  "leaves",
                               "hex-tiles", "planet", "landscape"};
  for (int i = 0; i < LENGTH(names); i++)
    assert_string_equal(
        succeed("gpunoise %s format=dds -s 64 2>&1; for map in albedo normal height; do "
                "head -c 88 %s/$map.dds | tail -c 4; done",
                recipe(names[i]), names[i]),
        "DX10ATI2DX10");
}

TEST(the_green_parameter_flips_the_normal_map) {
  const char *const names[] = {"bricks",    "planks", "pebbles",  "leaves",
                               "hex-tiles", "planet", "landscape"};
  for (int i = 0; i < LENGTH(names); i++) {
    succeed("gpunoise %s -s 64 --out-dir up", recipe(names[i]));
    succeed("gpunoise %s green=down -s 64 --out-dir down", recipe(names[i]));
    const Pixels up = render("-i up/%s/normal.png", names[i]);
    const Pixels turned = render("-i down/%s/normal.png --math rgb(v.r,1-v.g,v.b)", names[i]);
    assert_true(largest_difference(up, turned) < 1.1 / 255);
  }
}

TEST(twelve_walls_come_from_one_command) {
  assert_string_equal(
      succeed(
          "gpunoise -s 64 %s --sweep wear 0 0.5 1 --seeds 1..4 --out-dir 'walls/{wear}-{seed}'\n"
          "cksum walls/*/bricks/height.png | cut -d' ' -f1 | sort -u | wc -l",
          recipe("bricks")),
      "12\n");
}

TEST(the_portal_loops_and_is_clear_at_its_border) {
  const Pixels frames = render("%s -s 48 --channel a", recipe("portal"));
  const Pixels first = slice_of(frames, 0), last = slice_of(frames, frames.slices - 1);
  assert_true(moments(first, 0).max > 0.9);
  for (int i = 0; i < 48; i++)
    assert_true(*pixel(first, i, 0) < 0.004f && *pixel(first, 47, i) < 0.004f);
  expect_near(correlation(last, first), correlation(first, slice_of(frames, 1)), 0.01);
}

TEST(the_planet_has_no_pinch) {
  assert_string_equal(succeed("gpunoise %s -s 256x128 2>&1", recipe("planet")), "");
  const Pixels height = render("-i planet/height.png");
  for (int y = 0; y < 128; y += 127)
    assert_true(moments(window(height, 0, y, 256, 1), 0).deviation <
                moments(height, 0).deviation / 2);
}

TEST(the_landscape_has_six_maps_and_weights_that_sum_to_one) {
  assert_string_equal(succeed("gpunoise %s -s 128 2>&1; cd landscape; echo *", recipe("landscape")),
                      "albedo.png height.png light.png normal.png orm.png splat.png\n");
  const Moments sum = moments(render("-i landscape/splat.png --math v.r+v.g+v.b+v.a"), 0);
  expect_near(sum.min, 1, 2.1 / 255); // Four roundings.
  expect_near(sum.max, 1, 2.1 / 255);

  succeed("gpunoise %s snow=0.1 -s 128 --out-dir winter", recipe("landscape"));
  const double snow = moments(render("-i landscape/splat.png"), 3).mean;
  assert_true(snow > 0.01);
  assert_true(moments(render("-i winter/landscape/splat.png"), 3).mean > 2 * snow);
}

TEST(a_photo_is_made_to_tile) {
  run_words("-s 200x150 --no-seamless --frequency 12 --octaves 3 --math "
            "v*(0.5+x+y/2)*rgb(1,0.8,0.6) -o photo.png");
  assert_string_equal(succeed("gpunoise %s photo=photo.png 2>&1", recipe("tile-photo")), "");
  double ratios[2];
  seam_ratios("-i photo.png", 1, ratios);
  assert_true(fmin(ratios[0], ratios[1]) > 4);
  expect_seamless("-i tile-photo/albedo.png", 1);
}

TEST(a_photo_takes_its_height_from_its_brightness_or_its_normals) {
  run_words("-s 128 --noise octaves=2 --normalize -o photo.png");
  const char *const keys[] = {"", "invert=1", "normals=n"};
  const double signs[] = {1, -1, -1};
  for (int i = 0; i < LENGTH(keys); i++) {
    const char *job = text(
        "-q -i photo.png --invert --normal-map --as n --call tile-photo photo=photo.png even=0 %s",
        keys[i]);
    assert_true(signs[i] * correlation(render("%s --math v.height", job),
                                       render("%s --math luma(v)", job)) >
                0.8);
  }
}

TEST(what_is_erased_from_a_photo_stays_out_of_its_material) {
  run_words("-s 128 --shape circle size=0.15 --as hole --noise frequency=20 "
            "--math rgba(v,v,hole>0.5?0:v,hole<0.5) -o photo.png usage=color");
  const Pixels blue = render("--call tile-photo photo=photo.png --math v.b/v.r");
  expect_near(moments(blue, 0).min, 1, 1e-5);
}
