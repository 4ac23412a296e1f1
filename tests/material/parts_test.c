// The parts of the library, which work on any material.
#include "support.h"

static const char *const parts[] = {"moss", "snow", "dirt", "worn-edges", "wet"};

// Tall and shallow reliefs, given and derived normals, a flat surface, and a cut-out that glows.
static const char *const bases[] = {"--call bricks", "--call leaves green=down",
                                    "--math #789 --material roughness=0.3 metal=1",
                                    ("--shape circle --as c --noise --as h --ramp fire --material "
                                     "height=h relief=20% opacity=c emissive=#f80")};

// The height is in picture widths here, since a part may change the relief.
static const char *const maps[] = {"v.albedo", "v.height*v.relief", "v.normal", "v.orm"};

static Pixels map_of(const char *words, int map) {
  return render("-s 96 %s --math %s", words, maps[map]);
}

QUICK_TEST(a_part_at_0_or_masked_out_changes_nothing) {
  for (int i = 0; i < LENGTH(parts); i++)
    for (int map = 0; map < LENGTH(maps); map++) {
      const char *base = bases[i % LENGTH(bases)];
      const Pixels before = map_of(base, map);
      const char *const keys[] = {"amount=0", "mask=0"};
      for (int k = 0; k < LENGTH(keys); k++)
        expect(largest_difference(
                   before, map_of(text("%s --call %s %s", base, parts[i], keys[k]), map)) < 1e-6,
               "%s %s changes %s", parts[i], keys[k], maps[map]);
    }
}

TEST(every_part_gives_a_sound_material_on_every_base) {
  for (int i = 0; i < LENGTH(parts); i++)
    for (int k = 0; k < LENGTH(bases); k++) {
      const char *words = text("%s --call %s amount=0.9", bases[k], parts[i]);
      assert_string_equal(succeed("gpunoise -s 64 $(echo '%s') -o '{map}.dds' 2>&1", words), "");
      expect(largest_difference(map_of(bases[k], 0), map_of(words, 0)) +
                     largest_difference(map_of(bases[k], 3), map_of(words, 3)) >
                 0.05,
             "%s does nothing", words);
      const Moments length = moments(render("-s 96 %s --math length(2*v.normal-1)", words), 0);
      const Moments height = moments(render("-s 96 %s --math v.height", words), 0);
      expect(fabs(length.min - 1) < 1e-3 && fabs(length.max - 1) < 1e-3 && height.min >= 0 &&
                 height.max <= 1,
             "%s", words);
    }
}

TEST(moss_and_snow_cover_about_their_amount_and_start_low) {
  for (int i = 0; i < 2; i++)
    for (int tenths = 3; tenths <= 7; tenths += 2) {
      const char *covered = text("-s 256 --call bricks --as bare --call %s amount=0.%d "
                                 "--math length(v-bare)>0.08&&v.roughness!=bare.roughness",
                                 parts[i], tenths);
      const Pixels cover = render("%s", covered);
      expect_near(moments(cover, 0).mean, tenths / 10.0, 0.15);
      assert_true(correlation(cover, render("-s 256 --call bricks --math v.height")) < -0.1);
    }
}

TEST(a_grey_mask_thins_the_patches_and_leaves_them_opaque) {
  expect_same(render("-s 96 --call bricks --call snow amount=1 mask=0.5"),
              render("-s 96 --call bricks --call snow amount=0.5"), "snow");
}

TEST(dirt_lies_in_hollows_and_wear_on_edges) {
  const char *box = "-s 512 --shape box --blur 1 --as h --math #888 --material height=h --as bare";
  const Pixels dirt =
      render("-s 128 --call bricks --material albedo=#fff --call dirt --math 1-luma(v)");
  const Pixels wear = render("%s --call worn-edges amount=0.3 --math length(v-bare)", box);
  const Pixels rise = render("%s --stats --use h --blur 1%% --math h-v", box);
  assert_true(correlation(dirt, render("-s 128 --call bricks --math v.height")) < -0.4);
  assert_true(correlation(wear, rise) > 0.2);
}

TEST(the_parts_tile) {
  for (int i = 0; i < LENGTH(parts); i++)
    expect_seamless(
        text("-s 256 --noise --as h --ramp wood --material height=h --call %s --math luma(v)",
             parts[i]),
        3);
}

QUICK_TEST(a_part_says_that_it_needs_a_material) {
  expect_error(2, "--noise --call moss -o a.png",
               "this recipe needs a material, and its input is the result of --noise");
  expect_error(2, "--call moss -o a.png", "needs a material before it");
  expect_error(2, "--call bricks --moss -o a.png", "did you mean --call moss?");
}

TEST(pad_spreads_a_cut_out_that_is_nowhere_solid) {
  const Pixels got = render("-s 8 --math rgba(x<0.2,1,0,(x<0.2)/4) --usage color --call pad");
  expect_pixel(got, 4, 4, "1,1,0,0", 0);
}

// A projective map takes the centre of a square to where the diagonals cross.
TEST(straighten_maps_the_corners_and_the_centre) {
  const Pixels got = render("-s 201 --no-seamless --math rgb(x,y,0) --call straighten nw=0.4,0.2 "
                            "ne=0.6,0.2 se=0.8,0.8 sw=0.2,0.8");
  const double wanted[][4] = {
      {0, 0, 0.4, 0.2}, {200, 0, 0.6, 0.2}, {200, 200, 0.8, 0.8}, {100, 100, 0.5, 0.35}};
  for (int i = 0; i < LENGTH(wanted); i++)
    for (int axis = 0; axis < 2; axis++)
      expect_near(pixel(got, (int)wanted[i][0], (int)wanted[i][1])[axis], wanted[i][2 + axis],
                  0.006);
}
