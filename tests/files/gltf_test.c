// glTF, read by its specification. scripts/engines gives such files to Khronos's validator,
// three.js and Blender.
#include "support.h"

#define MATERIAL                                                                                   \
  "-s 48x32 --octaves 2 --as h --ramp wood --material height=h relief=5%% roughness=h "

QUICK_TEST(a_scene_has_the_maps_that_separate_files_have) {
  run_words(MATERIAL "emissive=#f80 -o {map}.png -o wall.glb -o wall.gltf");
  run_python("check_maps wall.glb");
  run_python("check_maps wall.gltf");
}

TEST(a_normal_map_whose_green_points_down_is_converted) {
  succeed("for y in up down; do mkdir $y; gpunoise " MATERIAL "y=$y -o $y/a.glb; done");
  run_python("check_same_normals up/a.glb down/a.glb");
}

TEST(each_meshs_frames_follow_its_texture_coordinates) {
  const char *const meshes[] = {"plane", "sphere", "cube", "terrain"};
  for (int i = 0; i < LENGTH(meshes); i++) {
    run_words("-s 96x64 --octaves 1 --frequency 2 --as h --material height=h relief=5%% -o a.glb "
              "mesh=%s",
              meshes[i]);
    run_python("check_frames a.glb %s", meshes[i]);
  }
}

// The mesh has 512 samples a side, so at this size the normal map must hold the rest.
TEST(a_terrain_has_the_materials_relief_and_its_normals) {
  run_words("-s 1024x512 --octaves 7 --as h --material height=h relief=0.2 -o {map}.npy -o a.glb "
            "mesh=terrain depth=16");
  run_python("check_terrain 0.2");
}

TEST(every_backend_makes_the_pinned_meshes) {
  for (int i = 0; i < LENGTH(backends); i++)
    assert_string_equal(succeed("for m in plane sphere cube terrain; do gpunoise %s " MATERIAL
                                "-o a.gltf mesh=$m; "
                                "sha256sum a.bin | cut -c -16; done | xargs",
                                backends[i]),
                        "92ddd21cacec880e 60837396815beec7 2f919f61b4eec924 fef616881d937b25\n");
}

TEST(alpha_gives_the_mode) {
  const char *const cases[][2] = {{"1 -o a.glb", "OPAQUE None False"},
                                  {"rgba(1,0,0,1) -o a.glb", "OPAQUE None False"},
                                  {"rgba(1,0,0,v>0.5) -o a.glb", "MASK 0.5 True"},
                                  {"rgba(1,0,0,v) -o a.glb", "BLEND None True"},
                                  {"rgba(1,0,0,v) -o a.glb coverage=0.25", "MASK 0.25 True"},
                                  {"rgba(1,0,0,v>0.5) -o a.glb coverage=0", "BLEND None True"}};
  for (int i = 0; i < LENGTH(cases); i++) {
    const char *output = strstr(cases[i][0], " -o");
    run_words("-s 32 --math %.*s --usage color%s", (int)(output - cases[i][0]), cases[i][0],
              output);
    assert_string_equal(run_python("print_alpha a.glb"), text("%s\n", cases[i][1]));
  }
}

TEST(any_name_stays_text) {
  skip_on_windows();
  succeed("gpunoise " MATERIAL "-o $'a \"b\" #1 50%%?\\\\\\t:\\xc3\\xa9.gltf' -o $'bad\\xff.gltf'");
  run_python("check_odd_names");
}

TEST(a_glb_goes_to_a_pipe_and_all_files_go_in_a_depfile) {
  succeed("gpunoise " MATERIAL "emissive=#f80 -o - format=glb >piped.glb -o {map}.png");
  run_python("check_maps piped.glb");
  assert_string_equal(
      succeed("gpunoise " MATERIAL
              "-o a.gltf -o b.glb --depfile d; grep -o '[a-z_]*[.][a-z]*' d | sort -u | xargs"),
      "a.bin a.gltf a_albedo.png a_normal.png a_orm.png b.glb\n");
}

TEST(what_gltf_cannot_hold_is_refused) {
  expect_error(2, "-o a.glb codec=bc7", "codec= cannot go with a .glb");
  expect_error(2, "-o a.glb flip=1", "flip= cannot go with a .glb");
  expect_contains(succeed("gpunoise -s 8 --material -o flat.glb mesh=terrain 2>&1"),
                  "the terrain is flat");
  expect_error(2, "--slices 2 -o a.glb", "holds one picture");
  expect_error(2, "-o - format=gltf", "needs a name");
  expect_error(2, "-o a.png mesh=sphere", "mesh= is for .glb and .gltf");
  expect_error(2, "-s 8 -o a.gltf -o a_albedo.png", "written twice");
  run_words("-s 8 -o b_albedo.png");
  expect_error(2, "-i b_albedo.png --invert -o b.gltf", "would replace");
}

TEST(the_depth_setting_applies_to_the_maps) {
  succeed("gpunoise -s 16 --ramp fire -o 8.glb -o key.glb depth=16\n"
          "gpunoise -s 16 --ramp fire --depth 16 -o setting.glb\n"
          "[ $(wc -c <setting.glb) -gt $(($(wc -c <8.glb) + 200)) ]");
  expect_error(2, "-s 16 -o a.glb depth=32", "whose depth is 8 or 16");
}
