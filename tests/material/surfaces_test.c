// What every surface of the library must do.
#include "support.h"

// Returns the names, one a line, in a copy that strtok_r may cut.
static char *surfaces(void) {
  return (char *)succeed("gpunoise --list | awk '$2 == \"material\" { print $1 }' | "
                         "grep -vxE 'landscape|planet|portal|tile-photo'");
}

TEST(surfaces_have_sound_maps) {
  skip_if_sanitized();
  char *rest = surfaces();
  int count = 0;
  for (const char *name; (name = strtok_r(rest, "\n", &rest)); count++) {
    assert_string_equal(
        succeed("gpunoise -s 256 --call %s --as m -o '{map}.dds' --pack "
                "m.height,m.roughness,m.ao -o maps.npy --math 'luma(m)' -o shade.npy 2>&1",
                name),
        "");
    const Pixels maps = render("-i maps.npy");
    for (int i = 0; i < 3; i++)
      expect(moments(maps, i).min >= 0 && moments(maps, i).max <= 1.0001,
             "map %d of %s leaves 0..1", i, name);
    expect(moments(maps, 1).deviation > 0.005, "%s has one roughness", name);
    // Coal is about 0.17 in sRGB, and fresh snow 0.95.
    const Moments shade = moments(render("-i shade.npy --channel r"), 0);
    expect(shade.mean > 0.2 && shade.min > 0.05 && shade.max < 0.96, "the albedo of %s is %g..%g",
           name, shade.min, shade.max);
  }
  assert_true(count >= 28);
}

// A recipe's formulas may use x and y in a way that has a seam.
TEST(surfaces_have_no_seam) {
  skip_if_sanitized();
  char *rest = surfaces();
  for (const char *name; (name = strtok_r(rest, "\n", &rest));) {
    run_words("-s 240 --call %s --math v.height -o height.npy", name);
    expect(!strstr(shell("gpunoise -v -i height.npy --stats").err, "does not tile"),
           "%s has a seam", name);
  }
}

TEST(every_range_of_every_recipe_works_at_both_ends) {
  skip_if_sanitized();
  run_python("try_ranges");
}

TEST(masks_cover_more_with_their_amount) {
  const char *const parts[][2] = {{"grunge amount=0.2", "grunge amount=0.7"},
                                  {"cracks amount=0.3", "cracks amount=0.9"},
                                  {"scratches count=100", "scratches count=900"}};
  for (int i = 0; i < LENGTH(parts); i++) {
    const Moments few = moments(render("-s 256 --call %s", parts[i][0]), 0);
    const Moments many = moments(render("-s 256 --call %s", parts[i][1]), 0);
    expect(few.min == 0 && few.mean > 0 && many.mean > 2 * few.mean && many.max <= 1, "%s",
           parts[i][0]);
  }
}

TEST(curvature_adjust_and_pad_do_as_they_say) {
  const char *mound = "-s 64 --shape circle size=0.5 --blur 1 --as h --math "
                      "rgba(0.6,0.3,0.3,h>0.5) --material height=h";
  const Pixels curve = render("%s --call curvature radius=4", mound);
  assert_true(*pixel(curve, 18, 32) > 0.6f && *pixel(curve, 13, 32) < 0.4f);
  expect_pixel(render("%s --call adjust hue=0.5 brightness=0.5", mound), 32, 32, "0.15,0.3,0.3,1",
               1e-5);
  expect_pixel(render("%s --call adjust saturation=0 --math saturation(v)", mound), 32, 32, "0",
               1e-5);
  assert_true(moments(render("%s --call pad --math v.height", mound), 0).min > 0.5);
}

TEST(the_older_surfaces_have_parameters_for_age) {
  const char *const cases[][2] = {
      {"bricks", "uneven=1"}, {"bricks", "cracks=1"}, {"pebbles", "silt=1"}, {"leaves", "curl=1"}};
  for (int i = 0; i < LENGTH(cases); i++) {
    const char *map = "--math luma(v)+v.height";
    assert_true(
        largest_difference(render("-s 256 --call %s %s", cases[i][0], map),
                           render("-s 256 --call %s %s %s", cases[i][0], cases[i][1], map)) > 0.1);
  }
}
