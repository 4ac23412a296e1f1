// Reading DDS, KTX2 and WebP, against Mesa, astcenc, OpenImageIO and libwebp's own program.
#include "support.h"

#define PACKED                                                                                     \
  "--frequency 3 --as r --noise cellular frequency=4 --as g --noise simplex frequency=5 --as b "   \
  "--pack r,g,b"

// Reads each file that matches into FILE.npy, exactly as it is stored.
static void read_each(const char *pattern, const char *keys) {
  succeed("gpunoise -q --each '%s' -i '{file}' as-stored=1 %s -o '{file}.npy'", pattern, keys);
}

// Random bits reach every mode and partition, and the reserved modes too.
QUICK_TEST(random_blocks_decode_as_in_mesa) {
  run_python("write_random_blocks");
  read_each("*.{dds,ktx2}", "usage=data");
  run_python("check_random_blocks");
}

TEST(every_level_and_slice_that_is_written_reads_back) {
  const char *const keys[] = {"codec=bc1",  "codec=bc3",     "codec=bc4",     "codec=bc5",
                              "codec=bc6h", "codec=bc7",     "codec=none",    "depth=16",
                              "depth=32",   "codec=astc4x4", "codec=astc6x6", "codec=astc8x8"};
  const char *const layouts[] = {"volume", "array", "cube", "atlas"};
  const char *outputs = "";
  for (int i = 0; i < LENGTH(keys); i++)
    for (int k = 0; k < LENGTH(layouts); k++)
      for (int is_dds = 0; is_dds <= !strstr(keys[i], "astc"); is_dds++)
        outputs = text("%s -o %d-%s.%s %s layout=%s", outputs, i, layouts[k],
                       is_dds ? "dds" : "ktx2", keys[i], layouts[k]);
  succeed("gpunoise -q -s 21 --slices 6 " PACKED "%s", outputs);
  succeed("gpunoise -q --each '*.{dds,ktx2}' --sweep n 0 1 4 -i '{file}' as-stored=1 usage=data "
          "level={n} -o '{file}.{n}.npy'");
  run_python("check_written_levels");
}

TEST(a_texture_reads_back_with_its_usage) {
  const char *const cases[][2] = {{"--ramp fire -o F", "color"},
                                  {"--ramp fire -o F codec=none", "color"},
                                  {"--ramp fire -o F depth=16", "linear"},
                                  {"--ramp fire -o F depth=32", "linear"},
                                  {"--ramp fire -o F codec=bc6h", "linear"},
                                  {"--ramp fire -o F usage=data", "data"},
                                  {"--ramp fire -o F usage=data depth=32", "data"},
                                  {"--as n --pack n,n,0 -o F codec=bc5", "data"},
                                  {"-o F", "data"},
                                  {"--normal-map -o F", "normal"},
                                  {"--normal-map -o F codec=bc7", "normal"},
                                  {"--normal-map y=down -o F", "normal with green down"}};
  for (int i = 0; i < LENGTH(cases); i++) {
    succeed("for f in a.dds a.ktx2; do w='%s'; gpunoise -s 16 ${w/-o F/-o $f}; done", cases[i][0]);
    assert_string_equal(usage_of("a.dds"), cases[i][1]);
    assert_string_equal(usage_of("a.ktx2"), cases[i][1]);
  }
}

TEST(bc5_normals_get_their_blue_and_a_flipped_texture_comes_upright) {
  run_words("-s 64 --octaves 2 --normal-map 0.1 -o a.npy -o a.dds flip=1 -o a.ktx2 flip=1");
  assert_true(largest_difference(render("-i a.npy"), render("-i a.dds")) < 0.05);
  assert_true(largest_difference(render("-i a.npy"), render("-i a.ktx2")) < 0.05);
}

TEST(a_converted_cube_or_array_keeps_its_layout) {
  run_words("-s 8 --slices 6 -o cube.dds layout=cube -o array.dds layout=array -o volume.dds");
  assert_string_equal(
      succeed("gpunoise --each '*.dds' -i '{file}' -o '{name}.ktx2'; gpunoise "
              "--identify array.ktx2 cube.ktx2 volume.ktx2 | cut -d ' ' -f 3 | xargs"),
      "array cube volume\n");
}

TEST(plain_pixels_of_other_writers_are_read) {
  const int count = atoi(run_python("write_plain_files"));
  expect_wanted("plain/*.dds plain/*.ktx2", count);
}

TEST(imagemagicks_dds_files_read_as_it_reads_them) {
  const char *const compressions[] = {"none", "dxt1", "dxt5"};
  for (int i = 0; i < LENGTH(compressions); i++) {
    succeed("convert -seed 1 -size 32x16 plasma: -alpha set -channel A -fx '0.6 + 0.4 * i / w' "
            "+channel -define dds:compression=%s a.dds",
            compressions[i]);
    expect_as_imagemagick("a.dds", i ? 2 * 257 : 0);
  }
}

TEST(webp_reads_as_dwebp_decodes_it) {
  run_words("-s 45x31 " PACKED " -o rgb.png --math rgba(r,g,b,x) -o rgba.png");
  const char *const cases[] = {"-lossless -exact rgba.png", "-q 60 rgba.png", "-q 60 rgb.png"};
  for (int i = 0; i < LENGTH(cases); i++) {
    succeed("cwebp -quiet %s -o a.webp; dwebp -quiet a.webp -o wanted.png; cp a.webp webp.png",
            cases[i]);
    expect_same(render("-i wanted.png"), render("-i a.webp"), cases[i]);
    expect_same(render("-i wanted.png"), render("-i webp.png"), cases[i]);
  }
  assert_string_equal(usage_of("a.webp"), "color");
  run_python("write_turned_webp");
  expect_same(render("-i turned.png"), render("-i turned.webp"), "an EXIF orientation");
}

TEST(part_chooses_a_part_a_layer_or_a_channel_of_an_exr) {
  run_python("write_parts");
  const char *const cases[][2] = {
      {"", "0.125 0.25 0.375"}, {"part=second", "2 3 4"}, {"part=View.Normal", "5 6 7"},
      {"part=Normal", "5 6 7"}, {"part=Mist", "8"},       {"part=Normal.Y", "6"}};
  for (int i = 0; i < LENGTH(cases); i++)
    assert_string_equal(
        succeed("gpunoise -q -i a.exr %s --stats | grep max | cut -c 8-", cases[i][0]),
        text("%s\n", cases[i][1]));
  expect_contains(succeed("gpunoise -i a.exr -o b.exr 2>&1"), "part= chooses");
  assert_string_equal(succeed("gpunoise -i a.exr part=first -o b.exr 2>&1"), "");
  expect_error(1, "-i a.exr part=depth --stats", "first, second, third");
  run_words("-s 4 -o a.png");
  expect_error(1, "-i a.png part=first --stats", "part= is for an EXR");
  expect_error(1, "-i a.png level=1 --stats", "level= is for a DDS or a KTX2");
}

// ---- Bad input ----

TEST(a_lying_or_unsupported_texture_is_refused_by_name_and_cause) {
  run_words("-s 16 " PACKED " -o good.dds -o good.ktx2 -o good.png");
  succeed("cwebp -quiet -lossless good.png -o good.webp");
  char *rest = (char *)run_python("write_bad_files");
  int count = 0;
  for (char *line; (line = strtok_r(rest, "\n", &rest)); count++) {
    const char *name = strtok_r(line, " ", &line);
    const Outcome outcome =
        shell("%s gpunoise -i %s -o out.png",
              IS_SANITIZED || host_is_windows ? "" : "ulimit -v 400000 -t 2;", name);
    expect(outcome.status == 1 && strstr(outcome.err, name) && strstr(outcome.err, line),
           "%s must say \"%s\", and exited with %d: %s", name, line, outcome.status, outcome.err);
  }
  assert_true(count > 20);
  expect_error(1, "-i good.dds level=5 -o out.png", "its levels are 0 to 4");
}

TEST(a_texture_that_is_cut_anywhere_is_refused) {
  run_words("-s 8 --slices 2 " PACKED " -o good.dds -o good.ktx2 layout=array -o good.png");
  succeed("cwebp -quiet good.png -o good.webp");
  const int count = atoi(run_python("write_cut_files"));
  const Outcome outcome = shell("gpunoise --identify cut/*");
  assert_string_equal(outcome.out, "");
  expect_contains(outcome.err, text("%d of %d files cannot be read", count, count));
}
