// A file keeps the bits and the channels of what it is made from.
#include "support.h"

#undef fail
#include "io/exr_channels.h"

// ---- Depth ----

static void expect_depth(const char *words, const char *path, int depth) {
  const char *found = succeed("gpunoise %s -o %s; identify -format %%z %s", words, path, path);
  expect(strtol(found, NULL, 10) == depth, "%s gives a %s of %s bits", words, path, found);
}

QUICK_TEST(a_16_bit_input_gives_a_16_bit_output) {
  copy_inputs();
  const char *const routes[] = {"--math 'v * 0.9'",
                                "--as h --math 'h * 0.9'",
                                "--as h --noise --blend mix with=h",
                                "--as h --pack h,h,0",
                                "--scatter 2",
                                "--blur 1 --normalize --equalize",
                                "--transform rotate=90 --erode"};
  for (int i = 0; i < LENGTH(routes); i++)
    expect_depth(text("-i h16.png %s", routes[i]), i % 2 ? "a.tif" : "a.png", 16);
  const Pixels before = decode("h16.png");
  expect_depth("-i h16.png --math 'v * 0.9'", "h16.png", 16);
  const Pixels after = decode("h16.png");
  for (size_t i = 0; i < after.count; i += 4)
    expect_near(after.values[i], 0.9 * before.values[i], 0.51 / 257);
}

TEST(steps_that_replace_values_give_8_bits) {
  copy_inputs();
  const char *const routes[] = {"--ramp fire", "--threshold 0.5", "--normal-map", "--depth 8",
                                "--as h --noise --displace 3 by=h"};
  for (int i = 0; i < LENGTH(routes); i++)
    expect_depth(text("-i h16.png %s", routes[i]), "a.png", 8);
  expect_depth("-i ramp.png", "a.png", 8);
}

TEST(values_too_large_for_halves_are_refused) {
  succeed("gpunoise -s 8 -o a.exr");
  expect_error(1, "-s 8 --math 'x * 70000 + 1e5' -o a.exr depth=16", "depth=32");
  expect_error(1, "-s 8 --math '-65520' -o a.exr depth=16", "depth=32");
  succeed("gpunoise -s 8 --math 65504 -o a.exr depth=16");
}

TEST(materials_write_float_exr_and_8_bit_tga_heights) {
  succeed("for format in exr tga; do gpunoise -s 32 --recipe '%s/examples/materials/bricks.recipe' "
          "format=$format; done",
          source_folder());
  run_python("check_height_types");
}

// ---- Channels ----

TEST(an_r16_of_a_colour_image_holds_its_luma) {
  succeed("gpunoise -s 8 --ramp terrain -o a.r16 -o a.png depth=16");
  const Bytes heights = read_file("a.r16");
  const Pixels colours = decode("a.png");
  assert_int_equal(heights.size, 2 * 8 * 8);
  for (size_t i = 0; i < heights.size / 2; i++) {
    const float *rgb = colours.values + 4 * i;
    expect_near(((const uint16_t *)heights.data)[i],
                257 * (0.2126 * rgb[0] + 0.7152 * rgb[1] + 0.0722 * rgb[2]), 1.5);
  }
}

TEST(an_exr_gives_all_the_channels_of_its_picture) {
  copy_inputs();
  run_python("write_exr_channel_names");
  succeed("for name in x*.exr; do gpunoise -q -i $name -o got.r32; cmp got.r32 "
          "${name%%.exr}.wanted; done");
}

TEST(a_multipart_exr_warns_of_the_skipped_parts) {
  run_python("write_multipart_exr");
  expect_contains(succeed("gpunoise -i parts.exr -o a.png 2>&1"), "glossy");
  expect_pixel(decode("a.png"), 0, 0, "255,255,255", 0);
}

TEST(dwa_is_refused_where_openexr_would_decode_it_wrongly) {
  const struct {
    int version[3];
    bool reads_halves, reads_floats;
  } cases[] = {{{3, 1, 7}, false, false}, {{3, 1, 8}, true, false}, {{3, 1, 12}, true, false},
               {{3, 1, 13}, true, true},  {{3, 2, 0}, true, false}, {{3, 2, 2}, true, false},
               {{3, 2, 3}, true, true},   {{3, 3, 0}, true, true}};
  for (int i = 0; i < LENGTH(cases); i++) {
    const int *version = cases[i].version;
    exr_attr_chlist_entry_t channel = {.name = {.str = "R"}, .pixel_type = EXR_PIXEL_HALF};
    Error error = {0};
    assert_int_equal(exr_check_dwa(version, &channel, &(Error){0}), cases[i].reads_halves);
    channel.pixel_type = EXR_PIXEL_FLOAT;
    assert_int_equal(exr_check_dwa(version, &channel, &error), cases[i].reads_floats);
    if (!cases[i].reads_floats)
      expect_contains(error.message, text("OpenEXR %d.%d.%d", version[0], version[1], version[2]));
  }
}
