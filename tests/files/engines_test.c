// engine=: each engine's packing, green, row order and formats, as docs/engines.md gives them.
// scripts/engines loads the files in three.js itself.
#include "support.h"

#define MATERIAL                                                                                   \
  "-s 32 --octaves 2 --as h --math y --as ramp --math 'rgb(y,0.5,0.2)' --usage color --material "  \
  "height=h relief=5% roughness=ramp metal=0.25 ao=0.75"

// The name and the format of each file in that folder.
static const char *formats_in(const char *folder) {
  return run_python("print_formats %s", folder);
}

QUICK_TEST(a_materials_textures_have_formats_that_each_engine_loads) {
  succeed("gpunoise %s -o gltf/{map}.dds -o unity/{map}.dds engine=unity -o unreal/{map}.dds "
          "engine=unreal -o godot/{map}.dds engine=godot -o three/{map}.dds engine=three -o "
          "ktx/{map}.ktx2 engine=three",
          MATERIAL);
  assert_string_equal(formats_in("gltf"), "albedo bc7 height 1u2 normal bc5 orm bc7\n");
  assert_string_equal(formats_in("unity"), "albedo bc7 height 1f4 mask bc7 normal bc5\n");
  assert_string_equal(formats_in("unreal"), "albedo bgra height 1u2 normal bgra orm bgra\n");
  assert_string_equal(formats_in("godot"), "albedo bc7 height 1f4 normal bc5 orm bc7\n");
  assert_string_equal(formats_in("three"), "albedo bc1 height bgra normal bgra orm bc1\n");
  assert_string_equal(formats_in("ktx"), "albedo bc7 height 1f4 normal bc5 orm bc7\n");
  run_python("check_legacy_headers three");
}

// Unity turns a DDS over as it imports it, unless that is BC7.
TEST(unitys_maps_all_end_up_the_same_way_up) {
  succeed("gpunoise %s -o plain/{map}.npy -o unity/{map}.dds engine=unity -o unity/{map}.png "
          "engine=unity",
          MATERIAL);
  run_python("check_unity");
}

TEST(unity_gets_raw_heights_of_16_bits_from_the_bottom_row) {
  succeed("gpunoise -s 33 -o a.raw engine=unity -o b.raw depth=16 flip=1; cmp a.raw b.raw");
}

TEST(green_points_as_the_engine_expects) {
  const char *const cases[][2] = {{"engine=unreal", "down"},
                                  {"engine=unity", "up"},
                                  {"engine=godot", "up"},
                                  {"engine=three", "up"},
                                  {"engine=unreal y=up", "up"}};
  for (int i = 0; i < LENGTH(cases); i++)
    succeed("for y in up down; do gpunoise -s 16 --normal-map y=$y -o a.npy %s -o b.npy y=%s; "
            "cmp a.npy b.npy; done",
            cases[i][0], cases[i][1]);
}

TEST(three_gets_textures_from_the_bottom_row_and_pictures_as_they_are) {
  succeed("gpunoise -s 16 --ramp fire -o a.ktx2 engine=three -o b.ktx2 flip=1 -o a.png "
          "engine=three -o b.png; cmp a.ktx2 b.ktx2; cmp a.png b.png");
}

TEST(a_default_avoids_what_the_engine_refuses) {
  succeed("gpunoise -q -s 30x20 --ramp fire -o odd/unity.dds engine=unity -o odd/godot.dds "
          "engine=godot --usage data -o odd/data.ktx2 engine=godot");
  assert_string_equal(formats_in("odd"), "data 4f4 godot 4u1 unity 4u1\n");
  expect_contains(succeed("gpunoise --identify odd/godot.dds"), "1 level,");
  expect_contains(succeed("gpunoise -s 24 -o a.dds engine=godot 2>&1"), "size=pow2");
  expect_contains(succeed("gpunoise -s 8 --slices 4 -o a.dds engine=godot 2>&1"), "no mipmaps");
  expect_contains(succeed("gpunoise -s 8 -o a.exr engine=godot 2>&1"), "Godot compresses an EXR");
  succeed("gpunoise -s 16x8 --ramp fire --usage linear -o sky/a.ktx2 engine=three -o sky/b.dds "
          "engine=three layout=cube");
  assert_string_equal(formats_in("sky"), "a 4f4 b bc6h\n");
}

TEST(a_key_that_the_engine_refuses_is_an_error) {
  expect_error(2, "-s 8 -o a.dds engine=unity depth=16", "Unity does not load this image with 16");
  expect_error(2, "-s 8 -o a.ktx2 engine=three depth=16", "give depth=32");
  expect_error(2, "-s 8 --slices 4 -o a.dds engine=unity", "layout=atlas");
  expect_error(2, "-s 8x4 --ramp fire --usage linear -o a.ktx2 engine=three layout=cube",
               "write a .dds");
  expect_error(2, "-s 8 -o a.ktx2 engine=unity", "Unity does not import a .ktx2");
  expect_error(2, "-s 8 -o a.dds engine=three codec=bc7", "three.js does not load bc7");
  expect_error(2, "-s 24 -o a.dds engine=godot mips=1", "Godot misreads the mipmaps");
  expect_error(2, "-s 16388x4 -o a.dds engine=unreal", "max=16384");
  expect_error(2, "-o a.dds engine=unreal5", "unreal");
}

TEST(a_deep_height_stays_deep_and_other_grey_maps_are_compressed) {
  run_words(
      "-s 16 -o hill.png depth=16 -o hill_height.exr -o hill_roughness.png depth=16 -o mask.png");
  succeed("gpunoise --each '*.*' -i '{file}' -o 'out/{name}.dds' engine=godot");
  assert_string_equal(formats_in("out"), "hill 1f4 hill_height 1f4 hill_roughness bc4 mask bc4\n");
}

TEST(an_engines_files_read_back_as_they_were) {
  succeed("gpunoise %s -o {map}.npy -o set/{map}.png engine=unity -o unity.dds engine=unity --math "
          "'rgba(v.r, v.g, v.b, 0.5)' -o glass.npy -o glass.dds engine=three codec=none "
          "alpha=premultiplied",
          MATERIAL);
  assert_true(largest_difference(render("-i orm.npy"), render("--material from=set --math v.orm")) <
              0.002);
  assert_true(largest_difference(render("-i albedo.npy"), render("-i unity.dds")) < 0.01);
  assert_true(largest_difference(render("-i glass.npy"), render("-i glass.dds")) < 0.01);
}

TEST(a_lone_packed_map_gets_the_engines_channels) {
  run_words("-s 8 --math rgb(0.2,0.4,0.6) --usage data -o a_orm.png -o a_rma.png");
  expect_pixel(decode_output("-i a_orm.png -o a.png engine=unity"), 0, 0, "153,51,0,153", 0);
  expect_pixel(decode_output("-i a_rma.png -o a.png engine=godot"), 0, 0, "153,51,102", 0);
  expect_pixel(decode_output("-i a_rma.png -o a.png"), 0, 0, "51,102,153", 0);
}

TEST(a_height_stays_deep_if_its_name_ends_in_a_placeholder) {
  run_words("-s 8 --tiles 2x1 -o out/t_height_{x}_{y}.dds engine=godot");
  assert_string_equal(formats_in("out"), "t_height_0_0 1f4 t_height_1_0 1f4\n");
}

TEST(unreal_gets_a_grey_png_of_16_bits) {
  run_words(
      "-s 16 -o land.png engine=unreal -o a_roughness.png engine=unreal -o b.png engine=three");
  assert_string_equal(succeed("identify -format '%%z ' land.png a_roughness.png b.png"), "16 8 8 ");
}

TEST(three_gets_a_volume_without_mipmaps) {
  expect_contains(succeed("gpunoise -q -s 8 --slices 8 -o a.ktx2 engine=three --json"),
                  "\"levels\":1,");
}
