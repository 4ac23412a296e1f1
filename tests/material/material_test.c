// Materials as values: their fields, their files, and the steps that move and blend them.
#include "support.h"

#define HEIGHT "--noise frequency=5 layer=1 --as h "
#define SURFACE                                                                                    \
  HEIGHT "--noise layer=2 --as r --noise layer=3 --as m --noise layer=4 --ramp fire --as c "
#define FIRST SURFACE "--material height=h relief=0.04 roughness=r metal=m "
#define SECOND                                                                                     \
  "--noise cellular layer=5 --normalize --as k --ramp terrain --material height=k relief=0.02 "    \
  "roughness=0.3 "                                                                                 \
  "emissive=#048 --as second "

static void expect_field(const char *material, const char *field, const char *wanted) {
  expect_same(render("-s 64x48 %s --as w --use w.%s", material, field),
              render("-s 64x48 %s --stats %s", material, wanted), field);
}

QUICK_TEST(the_fields_are_the_maps_that_were_given_or_that_follow) {
  expect_field(FIRST, "albedo", "--use c");
  expect_field(FIRST, "height", "--use h");
  expect_field(FIRST, "normal", "--use h --normal-map 0.04");
  expect_field(FIRST, "ao", "--use h --ao 0.04");
  expect_field(FIRST, "orm", "--use h --ao 0.04 --as o --pack o,r,m");
  expect_field(FIRST, "emissive", "--pack 0,0,0");
  expect_field(FIRST, "relief", "--math 0.04");
  expect_field(FIRST "--material y=down", "normal",
               "--use h --normal-map 0.04 --math rgb(v.r,1-v.g,v.b)");
  expect_field(HEIGHT "--material height=h", "normal", "--use h --normal-map 0.01");
  expect_field(HEIGHT "--material height=v", "height", "--use h");
  expect_field("--material", "orm", "--pack 1,0.8,0");
  expect_field("--material", "normal", "--pack 0.5,0.5,1");
  expect_field("--material albedo=#f00 opacity=0.5", "albedo", "--pack 1,0,0,0.5");
}

TEST(a_second_material_step_replaces_only_some_maps) {
  expect_field(FIRST "--material roughness=0.1", "metal", "--use m");
  expect_field(FIRST "--material height=r", "normal", "--use r --normal-map 0.04");
  expect_field(FIRST "--material relief=0.1", "ao", "--use h --ao 0.1");
  expect_field(FIRST "--material ao=m --material height=r", "ao", "--use m");
  expect_field(FIRST "--material opacity=r --material albedo=#00f", "albedo", "--pack 0,0,1,r");
  expect_field(FIRST "--blur 2 --math pow(v,2)", "height", "--use h");
}

TEST(normals_of_its_own_stay_with_a_warning_or_are_made_anew) {
  expect_field(FIRST "--call moss --material height=r relief=0.1 normal=auto ao=auto", "normal",
               "--use r --normal-map 0.1");
  expect_field(FIRST "--material ao=m --material ao=auto", "ao", "--use h --ao 0.04");
  expect_contains(
      shell("gpunoise -s 8 --call bricks --call moss --material relief=0.1 -o a.png").err,
      "add normal=auto");
  assert_string_equal(succeed("gpunoise -s 8 --call bricks --call moss --material relief=0.1 "
                              "normal=v.normal -o a.png 2>&1"),
                      "");
}

TEST(a_mask_or_a_normal_map_of_a_material_is_no_material) {
  assert_int_equal(render("-s 4 --material opacity=0.5 --math 2*v.height").channels, 1);
  const char *const steps[] = {"--math v.height", "--math v.orm/2", "--normal-map", "--ao",
                               "--preview"};
  for (int i = 0; i < LENGTH(steps); i++)
    expect_error(2, text("--material %s -o {map}.png", steps[i]), "{map} is for a material");
}

QUICK_TEST(a_map_that_nothing_reads_is_not_computed) {
  const char *stages = "gpunoise -q " FIRST "%s --explain | awk '{ print $3 }' | sort -u | xargs";
  assert_string_equal(succeed(stages, "-o a.png"), "fused grid\n");
  assert_string_equal(succeed(stages, "-o {map}.png"), "fused grid horizon normal_map_xyz\n");
}

// ---- Files ----

QUICK_TEST(each_map_gets_the_file_that_suits_it) {
  succeed("gpunoise -s 32 " FIRST "-o 'a/{map}.png' -o 'a/{map}.dds' --use c -o b/albedo.png "
          "-o b/albedo.dds --use h -o b/height.png depth=16 -o b/height.dds depth=16 "
          "--normal-map 0.04 -o b/normal.png -o b/normal.dds --use h --ao 0.04 --as o --pack o,r,m "
          "-o b/orm.png -o b/orm.dds; diff -r a b");
  assert_string_equal(
      succeed(
          "gpunoise -s 8 --material emissive=#f80 --out-dir 'e/{map}' -o {{map}}.png; echo e/*/*"),
      "e/albedo/{map}.png e/emissive/{map}.png e/height/{map}.png e/normal/{map}.png "
      "e/orm/{map}.png\n");
}

TEST(keys_go_to_the_maps_that_can_take_them) {
  succeed("gpunoise -s 32 " FIRST
          "--as w -o 'a/{map}.png' y=down size=16 -o 'a/{map}.dds' codec=bc1 "
          "--use w.albedo -o b/albedo.png size=16 -o b/albedo.dds codec=bc1 "
          "--use w.height -o b/height.png size=16 depth=16 -o b/height.dds depth=16 "
          "--use w.normal -o b/normal.png size=16 y=down -o b/normal.dds codec=bc1 "
          "--use w.orm -o b/orm.png size=16 -o b/orm.dds codec=bc1; diff -r a b");
  assert_string_equal(succeed("gpunoise -s 8 --material -o {map}.dds codec=bc4 2>&1; head -c 88 "
                              "height.dds | tail -c 4"),
                      "ATI1");
}

TEST(a_sweep_may_still_be_named_map) {
  assert_string_equal(succeed("gpunoise -s 8 --sweep map a b --material -o {map}.png; echo *"),
                      "a.png b.png\n");
}

// ---- Moving ----

static const char *const fields[] = {"albedo", "height", "normal", "orm"};

TEST(a_move_does_to_each_map_what_it_does_to_that_image) {
  const char *const moves[] = {"--transform rotate=90 mirror=x", "--transform repeat=2",
                               "--displace 3 by=c"};
  for (int i = 0; i < LENGTH(moves); i++)
    for (int k = 0; k < LENGTH(fields); k++)
      expect_same(render("-s 48 " FIRST "%s --math v.%s", moves[i], fields[k]),
                  render("-s 48 " FIRST "--as w --use w.%s %s", fields[k], moves[i]), moves[i]);
}

// The turned and shrunk normals are compared with those of the moved height.
TEST(normals_height_and_relief_still_agree_after_a_move) {
  const char *const moves[] = {"--transform rotate=90", "--transform repeat=2",
                               "--scatter 2 jitter=0 rotate=180"};
  for (int i = 0; i < LENGTH(moves); i++) {
    const char *moved = text(
        "-s 256 --noise frequency=3 octaves=1 --as h --math #888 --material height=h relief=0.2 %s",
        moves[i]);
    const Pixels kept = render("%s --math v.normal", moved);
    const Pixels made = render("%s --math v.height*v.relief --normal-map 1", moved);
    assert_true(moments(kept, 0).deviation > 0.05);
    assert_true(largest_difference(window(kept, 4, 4, 120, 120), window(made, 4, 4, 120, 120)) <
                0.01);
  }
}

TEST(scattered_maps_show_the_same_stamp) {
  const char *scattered = "-s 128 --shape circle --as c --math x --as h --math rgb(x,1,1) "
                          "--material height=h roughness=h metal=1 opacity=c "
                          "--scatter 4 size=1..1.6 rotate=0..360 value=1";
  const Pixels albedo = render("%s", scattered), orm = render("%s --math v.orm", scattered);
  int covered = 0, bare = 0;
  for (int y = 0; y < 128; y++)
    for (int x = 0; x < 128; x++) {
      const float *colour = pixel(albedo, x, y), *packed = pixel(orm, x, y);
      covered += colour[3] > 0.01f;
      bare += colour[3] == 0;
      if (colour[3] > 0.01f)
        expect(fabsf(packed[1] - colour[0]) < 1e-4f && fabsf(packed[2] - 1) < 1e-4f, "at %d,%d", x,
               y);
      else if (colour[3] == 0)
        expect(packed[0] == 1 && packed[1] == 0.8f && packed[2] == 0, "at %d,%d", x, y);
    }
  assert_true(covered > 5000 && bare > 500);
  expect_error(2, "--material --scatter 2 mode=add -o a.png", "cannot sum materials");
}

// ---- Blending ----

static void write_maps(const char *folder, const char *words) {
  succeed("gpunoise -q -s 64 --math x --as mask " SECOND FIRST "%s -o '%s/{map}.npy' "
          "--math v.relief -o %s/relief.npy",
          words, folder, folder);
}

QUICK_TEST(materials_blend_by_a_mask_and_by_height) {
  write_maps("a", "");
  write_maps("b", "--stats --use second");
  write_maps("mix", "--blend mix with=second mask=mask amount=0.8");
  write_maps("height", "--blend height with=second offset=1%");
  write_maps("soft", "--blend height with=second offset=3% soft=2% mask=mask");
  run_python("check_blends");
  expect_error(2, "--as a --material --blend height with=a -o a.png",
               "needs two materials, and a is none");
  expect_error(2, "--as a --blend mix with=a soft=1 -o a.png", "keys of the mode height only");
}

TEST(opacity_is_mixed_and_a_lower_material_shows_through_holes) {
  const char *const cases[][3] = {
      // The current material's opacity, the other's, and the mode with its keys.
      {"0.5", "1", "mix"},
      {"1", "0.5", "mix"},
      {"0.2", "0.6", "mix amount=0.5"},
      {"0.5", "1", "height offset=1"},
      {"1", "0.25", "height offset=1"},
      {"0.5", "1", "height offset=-1"}};
  const float wanted[][4] = {{0, 1, 0, 1}, {0, 1, 0, 0.5f},      {0.25f, 0.75f, 0, 0.4f},
                             {0, 1, 0, 1}, {0.75f, 0.25f, 0, 1}, {1, 0, 0, 0.5f}};
  for (int i = 0; i < LENGTH(cases); i++) {
    const Pixels found = render(
        "-s 1 --math #0f0 --material opacity=%s --as green --math #f00 --material opacity=%s "
        "--blend %s with=green --math rgba(v,v,v,v.a)",
        cases[i][1], cases[i][0], cases[i][2]);
    for (int channel = 0; channel < 4; channel++)
      expect_near(found.values[channel], wanted[i][channel], 1e-6);
  }
}

TEST(over_is_porter_and_duffs) {
  run_words("-s 32 --math rgba(x,0.2,y,x) --usage color --as a -o a.npy --math rgba(0.9,y,0,y) "
            "--usage color "
            "-o b.npy --blend over with=a amount=0.9 -o over.npy");
  run_python("check_over");
  expect_field(SECOND "--material opacity=0.25 --as top " FIRST "--blend over with=top",
               "roughness", "--math mix(r,0.3,0.25)");
}

TEST(detail_normals_turn_with_the_base) {
  run_words("-s 64 --noise frequency=9 --normal-map 0.1 --as up -o detail.npy --noise layer=0 "
            "frequency=9 "
            "--normal-map 0.1 y=down --as down --noise --normal-map 0.3 --as base -o base.npy "
            "--blend normal with=up -o full.npy --use base --blend normal with=down amount=0.5 -o "
            "half.npy");
  run_python("check_detail");
  expect_field(SECOND FIRST "--blend normal with=second", "normal",
               "--use h --normal-map 0.04 --blend normal with=second.normal");
  expect_error(2, "--as a --normal-map --blend normal with=a -o a.png",
               "the image of with= is no normal map");
}

TEST(maps_chooses_the_files) {
  const char *wall = "-s 32 --noise --as h --material height=h roughness=h metal=0.2 opacity=0.6";
  run_words("%s -o a/{map}.npy maps=roughness,metal,opacity,normal,emissive", wall);
  assert_string_equal(succeed("ls a | xargs"), "metal.npy normal.npy opacity.npy roughness.npy\n");
  expect_same(render("-i a/roughness.npy"), render("-s 32 --noise"), "the roughness");
  expect_same(render("-i a/opacity.npy"), render("-s 32 --math 0.6"), "the opacity");
  expect_error(2, "--material -o {map}.png maps=gloss", "roughness, metal, ao, orm and mask");
  expect_error(2, "--material -o {map}.png maps=mask", "needs engine=unity");
  expect_error(2, "--material -o {map}.png maps=orm engine=unity", "packed map is mask");
  expect_error(2, "--material -o {map}.png maps=emissive", "has no emissive map");
  expect_error(2, "--material -o a.png maps=ao", "whose name has {map}");
}

TEST(a_heightmap_gets_the_height_and_a_misleading_name_a_warning) {
  const char *land = "-s 33 --noise --as h --ramp terrain --material height=h";
  succeed("gpunoise %s -o a.r16 -o a.raw engine=unity --use h -o b.r16 -o b.raw engine=unity; "
          "cmp a.r16 b.r16; cmp a.raw b.raw",
          land);
  expect_contains(shell("gpunoise %s -o normal.png", land).err, "gets the material's albedo");
  assert_string_equal(succeed("gpunoise %s -o rusty_metal.png 2>&1", land), "");
  expect_contains(shell("gpunoise %s --blur 2 -o a.r16", land).err, "changed only its albedo");
  assert_string_equal(succeed("gpunoise %s --blur 2 -o a.png -o a.r16 --transform rotate=90 -o "
                              "b.r16 --math v.height --blur 2 -o c.r16 2>&1",
                              land),
                      "");
}
