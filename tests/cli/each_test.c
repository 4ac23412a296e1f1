// --each and --identify.
#include "support.h"

// Makes a picture at each path. The paths are words for a shell.
static void make_pictures(const char *paths) {
  run_words("-s 4 -o picture.png");
  succeed("for p in %s; do mkdir -p \"$(dirname -- \"$p\")\"; cp -- picture.png \"$p\"; done; "
          "rm picture.png",
          paths);
}

static const char *matches(const char *patterns) {
  return succeed("gpunoise --each %s --identify '{file}' | cut -d : -f 1 | xargs", patterns);
}

QUICK_TEST(patterns_match_as_in_a_shell) {
  make_pictures("a.png ab.png c.tga art/d.png art/x/e.png art/x/y/f.png art/.g.png art/.h/i.png "
                "other/x/j.png");
  const char *const patterns[] = {"*.png",       "?.*",        "**/*.png", "art/**/*.png",
                                  "*/x/*",       "[a-b]*.png", "[!a].*",   "**/x/**/*.png",
                                  "*.{png,tga}", "art/.*.png"};
  for (int i = 0; i < LENGTH(patterns); i++)
    assert_string_equal(matches(text("'%s'", patterns[i])),
                        succeed("shopt -s globstar; for f in %s; do [ -d $f ] || echo $f; done | "
                                "LC_ALL=C sort | xargs",
                                patterns[i]));
}

TEST(a_pattern_ignores_case_and_several_give_each_file_once) {
  make_pictures("a.png B.PNG 'set [2k]/c.png'");
  assert_string_equal(matches("'*.png' a.png 'B*'"), "B.PNG a.png\n");
  assert_string_equal(matches("*.png *.PNG"), "B.PNG a.png\n");
  assert_string_equal(matches("'set [2k]/*.png'"), "set [2k]/c.png\n");
}

TEST(a_loop_of_links_ends) {
  skip_on_windows();
  make_pictures("art/a.png");
  succeed("ln -s .. art/up; ln -s a.png art/b.png; mkfifo art/pipe.png");
  assert_string_equal(matches("'**/*.png'"), "art/a.png art/b.png\n");
}

QUICK_TEST(a_folder_of_mixed_textures_needs_no_keys) {
  succeed("gpunoise -s 16 -o art/wall_roughness.png --as h --ramp rust -o art/wall.v2.jpg --usage "
          "linear -o art/sky/dusk.hdr --use h --normal-map -o art/sky/far/wall_normal.tga");
  succeed("gpunoise --each 'art/**/*' -i '{file}' -o 'build/{dir}/{name}.ktx2'");
  assert_string_equal(succeed("gpunoise --each 'build/**' --identify '{file}' | cut -d , -f 1,3,4"),
                      "build/sky/dusk.ktx2: 16x16, linear, codec bc6h\n"
                      "build/sky/far/wall_normal.ktx2: 16x16, normal, codec bc5\n"
                      "build/wall.v2.ktx2: 16x16, color, codec bc7\n"
                      "build/wall_roughness.ktx2: 16x16, data, codec bc4\n");
  succeed("gpunoise -i art/wall.v2.jpg -o - format=ktx2 | cmp - build/wall.v2.ktx2");
}

TEST(any_name_stays_text) {
  skip_on_windows();
  const char *names = "- -o.png --invert.png 'size=2.png' '{seed}.png' '{map}.png' '{1+1}.png' "
                      "'a b\"'\\''.png' $'new\\nline.png' '$(x)%s.png'";
  make_pictures(names);
  succeed("gpunoise --each '*' -i '{file}' -o 'out/{file}' format=png; cd out; for f in %s; do "
          "cmp -- \"./$f\" \"../$f\"; done",
          names);
}

TEST(it_goes_with_sweeps_recipes_batches_and_shards) {
  make_pictures("art/a.png art/sub/b.png");
  write_text("art/all.recipe", "--each **/*.png -i {file} -o {dir}/{name}.tga\n");
  write_text("jobs", "--each art/*.png -i {file} -o batch/{name}.png\n"
                     "--each art/*/*.png -i {file} -o batch/{name}.png\n");
  succeed(
      "gpunoise --each 'art/**/*.png' --sweep n 1 2 -i '{file}' -o 'swept/{name}{n}.png' size={n}; "
      "gpunoise --recipe art/all.recipe --out-dir recipe; gpunoise --batch jobs; "
      "gpunoise --each 'art/**/*.png' --shard 2/2 -i '{file}' -o '{name}.png' --out-dir "
      "'shard/{dir}'");
  assert_string_equal(succeed("find batch recipe shard swept -type f | sort | xargs"),
                      "batch/a.png batch/b.png recipe/a.tga recipe/sub/b.tga shard/sub/b.png "
                      "swept/a1.png swept/a2.png swept/b1.png swept/b2.png\n");
}

TEST(the_name_and_folder_of_a_file_set_no_parameter) {
  make_pictures("a.png");
  write_text("r.recipe", "--param dir=0.25\n--param name=0.5\n--math {dir}+{name}\n");
  assert_string_equal(succeed("gpunoise --each a.png -i '{file}' -o b.png --call r -o - "
                              "format=csv size=1"),
                      "0.75\n");
}

TEST(a_piped_recipe_searches_the_working_folder) {
  skip_on_windows();
  make_pictures("a.png");
  succeed("gpunoise --recipe <(echo '--each *.png -i {file} -o {name}.tga'); ls a.tga");
}

TEST(make_notices_a_file_that_joins_a_folder) {
  skip_on_windows();
  make_pictures("art/a.png");
  write_text("Makefile", "out/a.tga:\n\tgpunoise --each 'art/*.png' -i {file} -o out/{name}.tga "
                         "--depfile deps\n-include deps\n");
  succeed("touch -d '2 hours ago' art/a.png art; make; make -q\n"
          "touch -d '1 hour ago' out/a.tga; cp -p art/a.png art/b.png; make; ls out/b.tga");
}

TEST(a_warning_about_the_words_is_printed_once) {
  write_text("empty.recipe", "");
  assert_string_equal(succeed("gpunoise -s 4 --recipe empty.recipe --sweep n 1 2 3 -o '{n}.png' "
                              "2>&1 | grep -c warning"),
                      "1\n");
}

// ---- Bad input ----

TEST(a_forgotten_input_does_not_turn_the_files_into_noise) {
  make_pictures("art/a.png other.png");
  expect_error(2, "--each 'art/*.png' --blur 2 -o '{file}'", "add -i '{file}'");
  expect_error(2, "--each 'art/*.png' -i other.png -o '{file}'", "would replace");
}

TEST(a_bad_file_fails_only_its_own_job) {
  make_pictures("b.png d.png");
  succeed("head -c 40 b.png >a.png; echo words >c.png");
  const Outcome outcome = shell("gpunoise --each '*.png' -i '{file}' -o 'out/{name}.dds'");
  assert_int_equal(outcome.status, 1);
  expect_contains(outcome.err, "a.png");
  expect_contains(outcome.err, "c.png");
  assert_string_equal(succeed("ls out | xargs"), "b.dds d.dds\n");
}

QUICK_TEST(faulty_patterns_and_clashing_names_are_refused_before_any_work) {
  make_pictures("art/a.png art/x/a.png art/z.png");
  expect_error(1, "--each 'art/*.jpg' -i '{file}' --stats", "art/*.jpg: no file matches");
  expect_error(1, "--each 'nowhere/*' -i '{file}' --stats", "nowhere");
  expect_error(2, "--each art -i '{file}' --stats", "'art/**/*.png'");
  expect_error(2, "--each 'art/**/*.png' -i '{file}' -o '{name}.dds'",
               "art/a.png and art/x/a.png would both be written to a.dds");
  expect_error(2, "--each 'art/*.png' -i '{file}' --invert -o '{file}'", "would replace");
  expect_error(2, "--each 'art/*' --each 'art/x/*' -i '{file}' --stats", "given twice");
  expect_error(2, "--each 'art/*' --sweep name a -i '{file}' --stats", "choose another name");
}

// ---- --identify ----

TEST(identify_describes_each_file) {
  run_words("-s 24x8 --octaves 1 -o a.png depth=16 --normal-map y=down -o b.dds --math "
            "rgba(x,0,0,1) --usage linear -o c.exr");
  run_words("-s 8 --slices 6 --math 0.5 -o d.ktx2 layout=cube");
  assert_string_equal(
      succeed("gpunoise --identify a.png b.dds c.exr d.ktx2"),
      "a.png: 24x8, 1 channel of 16 bits, data, tiles\n"
      "b.dds: 24x8, 2 channels of 8 bits, normal with green down, codec bc5, 5 levels, tiles\n"
      "c.exr: 24x8, 4 channels of 32 bits, linear, tiles only from top to bottom\n"
      "d.ktx2: 8x8 cube of 6 slices, 1 channel of 8 bits, data, codec bc4, 4 levels, tiles\n");
  assert_string_equal(
      succeed("gpunoise --identify d.ktx2 --json"),
      "{\"path\":\"d.ktx2\",\"width\":8,\"height\":8,\"slices\":6,\"channels\":1,\"depth\":8,"
      "\"usage\":\"data\",\"usage_reason\":\"it is grey\",\"codec\":\"bc4\",\"levels\":4,"
      "\"layout\":\"cube\",\"tiles\":true,\"tiles_x\":true,\"tiles_y\":true}\n");
  const Outcome outcome = shell("gpunoise --identify missing.png a.png");
  assert_int_equal(outcome.status, 1);
  expect_contains(outcome.out, "a.png: 24x8");
  expect_contains(outcome.err, "missing.png");
  expect_error(2, "--identify a.png -o b.png", "goes with no step");
}

TEST(a_pattern_that_would_take_exponential_time_is_refused) {
  expect_error(2, "--each '**/a/**/a/**/a/**/b' -i '{file}' -o '{name}.png'", "** at most 3 times");
}
