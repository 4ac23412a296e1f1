// --material from=FOLDER, with sets named as the well-known collections name theirs.
#include "support.h"

// Writes the maps that the sets are made of, and the files that each set should give.
static void write_maps(void) {
  succeed(
      "gpunoise -q -s 32 --noise --as h -o height.png depth=16 --normal-map 0.1 -o gl.png "
      "-o dx.png y=down --noise --as o -o ao.png --noise --as r -o rough.png --invert -o gloss.png "
      "--noise --as m -o metal.png --pack o,r,m -o arm.png --pack r,m,o -o rma.png "
      "--noise --ramp wood -o colour.png; "
      "for file in *.png; do convert $file -strip $file; done; "
      "mkdir wanted; cp height.png wanted; cp gl.png wanted/normal.png; cp arm.png wanted/orm.png; "
      "cp colour.png wanted/albedo.png");
}

// `files` has words such as colour:Rock_Color.png.
static void make_set(const char *files) {
  succeed("rm -rf set got; mkdir set; for pair in %s; do convert ${pair%%%%:*}.png "
          "\"set/${pair#*:}\"; done",
          files);
}

static void expect_set(const char *files) {
  make_set(files);
  assert_string_equal(succeed("gpunoise --material from=set -o 'got/{map}.png' 2>&1"), "");
  const char *const maps[] = {"albedo", "height", "normal", "orm"};
  for (int i = 0; i < LENGTH(maps); i++)
    expect(largest_difference(decode(text("got/%s.png", maps[i])),
                              decode(text("wanted/%s.png", maps[i]))) <= 1,
           "%s of %s", maps[i], files);
}

QUICK_TEST(sets_load_by_the_ends_of_their_names) {
  write_maps();
  expect_set("ao:Rock030.png colour:Rock030_1K-PNG_Color.png dx:Rock030_1K-PNG_NormalDX.png "
             "gl:Rock030_1K-PNG_NormalGL.png height:Rock030_1K-PNG_Displacement.png "
             "ao:Rock030_1K-PNG_AmbientOcclusion.png rough:Rock030_1K-PNG_Roughness.png "
             "metal:Rock030_1K-PNG_Metalness.png");
  expect_set(
      "colour:mud_diff_2k.png ao:mud_diff_2k.jpg dx:mud_nor_dx_2k.png height:mud_disp_2k.tif "
      "arm:mud_arm_2k.png gloss:mud_rough_ao_2k.png gloss:mud_bump_2k.png gloss:._mud_ao_2k.png");
  expect_set("colour:T_Wall_BaseColor.bmp gl:T_Wall_N.png height:T_Wall_Height.png "
             "arm:T_Wall_OcclusionRoughnessMetallic.png ao:T_Wall_SpecularColor.png");
  expect_set("colour:Rock_COL_VAR1_1K.png ao:Rock_COL_VAR2_1K.png gl:Rock_NRM16_1K.png "
             "height:Rock_DISP16_1K.png "
             "ao:Rock_DISP_1K.png arm:Rock_ORM_1K.png");
  expect_set("colour:T_Rock_D.png gl:T_Rock_N.png height:T_Rock_H.png rough:T_Rock_R.png "
             "arm:T_Rock_ORM.png");
  expect_set(
      "colour:rusty_metal_1k.png colour:rusty_metal_diff_1k.png gl:rusty_metal_nor_gl_1k.png "
      "height:rusty_metal_disp_1k.png ao:rusty_metal_Mixed_AO.png arm:rusty_metal_arm_1k.png");
  expect_set("colour:albedo.png gl:normal.png height:height.png gloss:Glossiness.png rma:rma.png");
}

TEST(a_set_fits_the_job_and_keys_replace_its_maps) {
  write_maps();
  make_set("colour:a_color.png height:a_height.png ao:a_opacity.png colour:a_emission.png");
  succeed("convert height.png -resize 50%% set/a_height.png");
  expect_same(render("--material from=set relief=0.2 --math v.normal"),
              render("-s 32 -i set/a_height.png fit=stretch --normal-map 0.2"), "the normals");
  expect_same(render("-s 48 --material from=set --math v.a --channel r"),
              render("-s 48 -i ao.png fit=stretch"), "the opacity");
  expect_same(render("--material from=set/ --math v.emissive"), render("-i colour.png"),
              "the emission");
  expect_same(render("--material from=set height=0.25 --math v.height"),
              render("-s 32 --math 0.25"), "a key");
}

TEST(y_says_where_the_green_of_a_set_points) {
  write_maps();
  make_set("colour:albedo.png dx:normal.png height:height.png");
  succeed("gpunoise --material from=set y=down -o 'got/{map}.png' y=up");
  assert_true(largest_difference(decode("got/normal.png"), decode("gl.png")) <= 1);
}

TEST(what_a_set_lacks_or_does_not_fit_is_said) {
  write_maps();
  make_set("gl:a_normal.png height:a_tall.png");
  const char *said = shell("gpunoise -s 64x32 --material from=set --math v.height -o a.r8").err;
  expect_contains(said, "set has no albedo, so it is grey");
  expect_contains(said, "set has no height, so it is level at 0.5; height= gives one. The names of "
                        "these files say nothing: a_tall.png");
  expect_contains(said, "set is 32x32, and is stretched");
  assert_int_equal(read_file("a.r8").data[0], 128);
}

TEST(a_set_is_found_beside_its_recipe_and_after_the_line_that_writes_it) {
  write_text("batch",
             "-s 64 --call bricks -o lib/wall/{map}.png\n--call lib/r -o again/{map}.png\n");
  succeed(
      "mkdir lib; echo '--material from=wall' >lib/r.recipe; gpunoise --batch batch --depfile d; "
      "diff -r lib/wall again");
}

TEST(a_folder_that_is_no_single_set_is_refused) {
  write_maps();
  expect_error(1, "--material from=nowhere -o a.png",
               "cannot read the folder nowhere: No such file");
  make_set("colour:photo.png");
  expect_error(1, "--material from=set -o a.png", "no image whose name ends as a map's does");
  make_set("colour:brick_albedo.png colour:wood_color.png");
  expect_error(1, "--material from=set -o a.png",
               "set/brick_albedo.png and set/wood_color.png belong to different sets");
  make_set("colour:wood_albedo.png gl:stone_normal.png");
  expect_error(1, "--material from=set -o a.png", "belong to different sets");
  make_set("colour:a_color_1k.png colour:a_color_2k.png");
  expect_error(1, "--material from=set -o a.png", "the same kind of map");
  make_set("colour:albedo.png ao:normal.png");
  expect_error(2, "--material from=set -o a.png", "its normal map is grey");
  expect_error(2, "--material from=wanted -o 'wanted/{map}.png'", "wanted/height.png is an input");
  succeed("echo text >set/normal.png");
  expect_error(1, "--material from=set -o a.png", "cannot read set/normal.png");
}

TEST(a_file_picks_its_set_among_several) {
  write_maps();
  make_set("colour:Cart_BaseColor.png height:Cart_Height.png ao:Cart_Mixed_AO.png "
           "arm:Cart_Wheels_BaseColor.png rough:Cart_Wheels_Height.png");
  assert_string_equal(succeed("gpunoise --each 'set/*Color.png' --material 'from={file}' "
                              "-o 'got/{name}/{map}.png' maps=height,ao 2>&1"),
                      "");
  expect_same(render("-i got/Cart_BaseColor/height.png"), render("-i height.png"), "the height");
  expect_same(render("-i got/Cart_BaseColor/ao.png"), render("-i ao.png"), "the occlusion");
  expect_same(render("--material from=set/Cart_Wheels_BaseColor.png --math v.height"),
              render("-i rough.png"), "the other height");
  expect_error(1, "--material from=set/Cart.png -o a.png", "is no image whose name ends as");
}

TEST(a_bad_set_fails_only_its_own_job) {
  write_maps();
  make_set("colour:a_color.png colour:b_color.png");
  expect_contains(shell("gpunoise --sweep s set wanted --material 'from={s}' -o '{s}.png'").err,
                  "different sets");
  succeed("test -e wanted.png; test ! -e set.png");
}

TEST(unitys_names_and_versions_are_known) {
  write_maps();
  succeed("convert metal.png -define png:color-type=6 gloss.png -compose CopyOpacity -composite "
          "-define png:color-type=6 unity.png");
  expect_set("colour:W_BaseMap.png gl:W_Normal_v2.png height:W_Height.png ao:W_Occlusion.png "
             "unity:W_MetallicSmoothness.png");
}

TEST(a_name_that_says_where_green_points_overrules_y) {
  write_maps();
  make_set("colour:a_color.png gl:a_NormalGL.png height:a_height.png");
  succeed("gpunoise --material from=set y=down -o 'got/{map}.png'");
  assert_true(largest_difference(decode("got/normal.png"), decode("dx.png")) <= 1);
}

TEST(an_unknown_file_is_named_if_roughness_is_missing) {
  write_maps();
  make_set("colour:a_color.png height:a_height.png rough:a_rgh.png");
  expect_contains(
      shell("gpunoise --material from=set -o a.png").err,
      "so it is 0.8; roughness= gives one. The names of these files say nothing: a_rgh");
}

TEST(a_depfile_lists_the_sets_folder_even_for_a_skipped_job) {
  write_maps();
  for (int run = 0; run < 2; run++)
    succeed("gpunoise --material from=wanted -o a.png --update --depfile d; grep -qx wanted: d");
}

TEST(a_file_is_itself_loaded_with_the_maps_of_its_number) {
  write_maps();
  make_set("arm:a_albedo_1k.png colour:a_color_1k.png arm:a_color_2k.png height:a_height_1k.png "
           "rough:a_height_2k.png metal:a_MetallicSmoothness.png");
  const char *load = "--material from=set/a_color_1k.png";
  expect_same(render("%s", load), render("-i colour.png"), "the albedo");
  expect_same(render("%s --math v.height", load), render("-i height.png"), "the height");
  expect_same(render("%s --math v.roughness", load), render("-s 32 --math 0.8"), "without alpha");
  expect_error(1, "--material from=set/a_orm_1k.tga -o a.png", "cannot read set/a_orm_1k.tga");
}

TEST(a_tag_overrules_y_too) {
  succeed("gpunoise -s 32 --call bricks -o 'set.png/{map}.png' y=down -o 'up/{map}.png'; "
          "gpunoise --material from=set.png y=up -o 'got/{map}.png'");
  assert_true(largest_difference(decode("got/normal.png"), decode("up/normal.png")) <= 1);
}

TEST(the_working_folder_may_stand_in_a_depfile) {
  write_maps();
  assert_string_equal(
      succeed(
          "cd wanted; gpunoise --material from=. -o ../a.png --depfile ../d 2>&1; make -qf ../d"),
      "");
}
