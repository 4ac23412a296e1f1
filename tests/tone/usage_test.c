// An image's usage (colour, linear, normal or data): how files record it, how steps pass it on, and
// how it is reported.
#include "support.h"

#define NORMALS "--size 32 --noise frequency=3 octaves=2 --normal-map 0.2"

// ---- Files ----

TEST(the_end_of_a_name_gives_the_usage) {
  const char *const cases[][2] = {{"wall_normal", "normal"},
                                  {"WALL_N", "normal"},
                                  {"rock_nor_gl_2k", "normal"},
                                  {"rock_nor_dx_4k", "normal with green down"},
                                  {"Bricks076_2K-PNG_NormalDX", "normal with green down"},
                                  {"Wall_Normal_DirectX", "normal with green down"},
                                  {"wall_Normal.1001", "normal"},
                                  {"normal", "normal"},
                                  {"suit_ddn", "normal with green down"},
                                  {"wall_orm", "data"},
                                  {"rock_arm_1k", "data"},
                                  {"wall-mask", "data"},
                                  {"WallRoughness", "data"},
                                  {"albedo", "color"},
                                  {"normal_albedo", "color"},
                                  // These only look like the conventions.
                                  {"abnormal", "color"},
                                  {"storm", "color"},
                                  {"normal_day", "color"},
                                  {"rusty_metal", "color"},
                                  {"1234567890_n", "color"}};
  succeed("convert -size 8x8 'xc:#8080ff' -depth 8 png24:plain.png");
  for (int i = 0; i < LENGTH(cases); i++) {
    succeed("cp plain.png %s.png", cases[i][0]);
    const char *found = usage_of(text("%s.png", cases[i][0]));
    expect(strcmp(found, cases[i][1]) == 0, "%s is %s", cases[i][0], found);
  }
}

QUICK_TEST(a_key_overrides_a_tag_and_a_tag_overrides_a_name) {
  succeed("gpunoise -s 8 --ramp '0:#6060ff,1:#a0a0ff' -o wall_normal.png\n"
          "convert wall_normal.png -strip bare_n.png");
  assert_string_equal(usage_of("bare_n.png"), "normal");
  assert_string_equal(usage_of("wall_normal.png"), "color");
  assert_string_equal(usage_of("wall_normal.png usage=data"), "data");
  assert_string_equal(usage_of("bare_n.png y=down"), "normal with green down");
}

TEST(a_normal_map_is_detected_from_pixels_and_a_blue_picture_is_not) {
  copy_inputs();
  run_script("write_files_without_hints");
  assert_string_equal(usage_of("bump.png"), "normal");
  assert_string_equal(usage_of("bump.jpg"), "normal");
  assert_string_equal(usage_of("flat.png"), "color");
  assert_string_equal(usage_of("sky.png"), "color");

  assert_string_equal(usage_of("signed_normal.exr"), "data");
  assert_string_equal(usage_of("ramp_diff.png"), "data");
  assert_string_equal(usage_of("ramp.png"), "data");
  assert_string_equal(usage_of("grey18.exr"), "linear");
  assert_string_equal(usage_of("linear.png"), "linear");
}

// Colour is read back as sRGB or as linear light, depending on the format, so it is compared as
// sRGB.
TEST(each_format_and_usage_reads_back_as_itself) {
  const struct {
    const char *words, *usage;
  } images[] = {
      {"--size 32 --frequency 2 --octaves 1", "data"},
      {"--size 32 --frequency 2 --octaves 1 --math rgb(v,0.3,1-v)", "data"},
      {"--size 32 --frequency 2 --octaves 1 --ramp 0:#832,1:#acf", "light"},
      {"--size 32 --frequency 2 --octaves 1 --ramp 0:#832,1:#acf --math linear(v)", "light"},
      {"--size 32 --frequency 2 --octaves 1 --usage color", "light"},
      {NORMALS, "normal"},
      {NORMALS " y=down", "normal with green down"},
      {NORMALS " --usage color", "light"},
      {"--size 32 --frequency 2 --octaves 1 --normalize --ramp 0:#7080ff,1:#9080ff", "light"}};
  const struct {
    const char *extension, *keys, *light;
    double tolerance;
  } formats[] = {{"png", "", "color", 0.002}, {"png", "depth=16", "color", 1e-4},
                 {"tif", "", "color", 0.002}, {"tif", "depth=32", "color", 1e-4},
                 {"tga", "", "color", 0.002}, {"jpg", "", "color", 0.06},
                 {"exr", "", "linear", 1e-4}, {"exr", "depth=16", "linear", 1e-3},
                 {"hdr", "", "linear", 0.03}};
  for (int i = 0; i < LENGTH(images); i++)
    for (int k = 0; k < LENGTH(formats); k++) {
      const bool is_light = strcmp(images[i].usage, "light") == 0;
      const char *name = text("%s.%s", k % 2 ? "plain" : "wall_orm", formats[k].extension);
      run_words("%s -o %s %s", images[i].words, name, formats[k].keys);
      const char *found = usage_of(name);
      expect(strcmp(found, is_light ? formats[k].light : images[i].usage) == 0, "%s as %s %s is %s",
             images[i].words, name, formats[k].keys, found);
      const char *compared = "--as a --pack a.r,a.g,a.b";
      const char *as_srgb = "--math srgb(v)";
      const double miss = largest_difference(
          render("%s %s %s", images[i].words, strstr(images[i].words, "linear") ? as_srgb : "",
                 compared),
          render("-i %s %s %s", name, strcmp(found, "linear") == 0 ? as_srgb : "", compared));
      expect(miss <= formats[k].tolerance, "%s as %s is off by %g", images[i].words, name, miss);
    }
}

TEST(a_file_that_needs_no_tag_has_none) {
  succeed("gpunoise -s 8 -o grey.png -o grey.exr --as h --ramp fire -o fire.png -o fire.tif -o "
          "fire.exr --use h --normal-map -o normal.png -o tagged.png");
  assert_string_equal(succeed("grep -l usage= *"), "tagged.png\n");
  expect_contains(succeed("identify -verbose tagged.png"), "gpunoise: usage=normal");
}

TEST(keys_that_contradict_each_other_are_refused) {
  copy_inputs();
  expect_error(2, "-i checker.png usage=color y=down -o sprite.png",
               "-i checker.png: y= is for normals");
  expect_error(1, "-i ramp.png usage=normal -o sprite.png",
               "ramp.png: usage=normal is for a normal map");
  expect_error(2, "--normal-map -o sprite.png usage=data y=up", "-o sprite.png: y= is for normals");
  expect_error(2, "--ramp fire -o sprite.png y=down", "if it is a normal map, add usage=normal");
  expect_error(2, "--ramp fire --usage color y=down -o sprite.png", "y= is for normals");
  expect_error(2, "--usage normal -o sprite.png", "the image is grey");
}

// ---- Steps ----

QUICK_TEST(steps_pass_the_usage_on) {
  const char *const cases[][2] = {
      {"--use grey", "data"},
      {"--use grey --ramp 0:1,1:0", "data"},
      {"--pack grey,grey,0", "data"},
      {"--math 'rgb(colour.r, grey, 0)'", "data"},
      {"--use grey --lightmap albedo=colour", "data"},
      {"--use colour --channel g", "data"},
      {"--math 'grey * #c84'", "color"},
      {"--math 'hsv(grey, 1, 1)'", "color"},
      {"--use colour --blur 1 --sharpen 1 --invert", "color"},
      {"--use colour --transform rotate=90 --scatter 2", "color"},
      {"--use colour --blend multiply with=grey", "color"},
      {"--use grey --blend multiply with=colour", "color"},
      {"--math 'mix(colour, #fff, grey) * 0.5'", "color"},
      {"--math 'pow(colour, 2.2)'", "data"},
      {"--math 'sqrt(colour)'", "data"},
      {"--math 'pow(colour, 2.2) * #fa8'", "data"},
      {"--math 'pow(grey, 2.2) * #fa8'", "color"},
      {"--math 'linear(colour)'", "linear"},
      {"--math '2 * linear(colour)' --blur 1", "linear"},
      {"--math 'srgb(linear(colour) * grey)'", "color"},
      {"--use normals --blur 1 --transform move=0.5,0", "normal"},
      {"--math 'x < 0.5 ? normals : mix(normals, normals, y)'", "normal"},
      {"--use normals --invert", "data"},
      {"--math '2 * normals - 1'", "data"},
      {"--pack grey,grey,1 --usage normal", "normal"}};
  for (int i = 0; i < LENGTH(cases); i++) {
    const char *report =
        succeed("gpunoise -s 8 --json --as grey --ramp fire --as colour -o /dev/null "
                "--use grey --normal-map --as normals -o /dev/null %s -o a.npy | grep a.npy",
                cases[i][0]);
    expect(strstr(report, text("\"usage\":\"%s\"", cases[i][1])), "%s: %s", cases[i][0], report);
  }
}

TEST(reports_give_each_usage_and_its_reason) {
  copy_inputs();
  const char *told = succeed("gpunoise -v -i bump-normal.png -o a.png 2>&1");
  expect_contains(told, "its usage is normal, because the end of its name says so");
  succeed("gpunoise --json -i grey18.exr -o a.png >report");
  run_python("check_report");
}

// ---- Ids and UV coordinates ----

static int count_values(Pixels image) {
  int count = 0;
  for (size_t i = 0; i < image.count; i += image.channels) {
    size_t first = 0;
    while (image.values[first] != image.values[i])
      first += image.channels;
    count += first == i;
  }
  return count;
}

TEST(ids_are_never_averaged) {
  const char *const moves[] = {
      "--transform scale=1.3 --math v.id -o a.png", "--transform repeat=3 --math v.id -o a.png",
      "--transform map=polar --math v.id -o a.png", "--displace 3% by=bend --math v.id -o a.png",
      "--math v.id --transform rotate=30 -o a.png", "--math v.id -o a.png size=50"};
  const char *tiles = "-q -s 128 --depth 16 --noise --as bend --stats >/dev/null --pattern hex";
  const int count = count_values(decode_output("%s --math v.id -o a.png", tiles));
  assert_int_equal(count, 56);
  for (int i = 0; i < LENGTH(moves); i++) {
    const int found = count_values(decode_output("%s %s", tiles, moves[i]));
    expect(found <= count && found > count / 2, "%s leaves %d ids", moves[i], found);
  }
}

// Averaging across a joint would give the UV of a brick's middle to the pixels at its edge.
TEST(uv_is_not_averaged_across_a_joint) {
  const Pixels places = decode_output("-s 64x4 --pattern bricks count=2x1 offset=0 --transform "
                                      "move=0.0078125,0 --math v.uv -o a.png");
  for (int x = -1; x <= 1; x++)
    assert_true(fabsf(*pixel(places, 32 + x, 1) - 127.5f) > 100);
  expect_pixel(places, 16, 1, "127.5", 1);
}

TEST(a_name_counts_only_if_the_pixels_agree) {
  succeed("convert rose: button_normal.png; cp button_normal.png robot_arm.png\n"
          "convert -size 8x8 gradient:'#402010-#f0c080' -depth 8 png24:robot_arm.png\n"
          "cp robot_arm.png face_mask.png; cp robot_arm.png wall_orm.png");
  assert_string_equal(usage_of("button_normal.png"), "color");
  assert_string_equal(usage_of("robot_arm.png"), "color");
  assert_string_equal(usage_of("face_mask.png"), "color");
  assert_string_equal(usage_of("wall_orm.png"), "data");
}

TEST(a_declared_usage_survives_every_name_and_format) {
  const char *const usages[] = {"color", "linear", "data", "normal"};
  const char *const images[] = {NORMALS, "-s 32 --ramp rust"};
  const char *const files[] = {"a.png", "a.ktx2", "a.dds", "a_normal.dds", "a_arm.ktx2", "a_n.png"};
  for (int i = 0; i < LENGTH(images); i++)
    for (int usage = 0; usage < LENGTH(usages); usage++)
      for (int file = 0; file < LENGTH(files); file++) {
        if (usage == 1 && strstr(files[file], ".png")) // A PNG holds light as sRGB.
          continue;
        run_words("%s --usage %s -o %s", images[i], usages[usage], files[file]);
        const char *found = usage_of(files[file]);
        expect(strcmp(found, usages[usage]) == 0, "%s as %s in %s is read as %s", images[i],
               usages[usage], files[file], found);
      }
}
