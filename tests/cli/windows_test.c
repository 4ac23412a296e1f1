// Behaviour that only Windows has. The shell commands run on Linux, and see the same files under
// Linux paths.
#include "support.h"

// Sets $here to the Windows path of the current folder.
#define HERE "here=Z:${PWD//\\//\\\\}\n"

static void expect_only(const char *files) {
  assert_string_equal(succeed("find . -type f -printf '%%P\\n' | LC_ALL=C sort | xargs"),
                      text("%s\n", files));
}

TEST(paths_have_drives_and_either_separator) {
  assert_string_equal(
      succeed(HERE "gpunoise -s 8 -o 'a\\b/c\\d.png' -o \"$here\\\\e\\\\f.png\" -o Z:g.png 2>&1\n"
                   "gpunoise -i \"$here\\\\A\\\\B\\\\c/D.PNG\" --out-dir 'out\\' -o h.png "
                   "-o \"$here\\\\i.png\" 2>&1; cmp i.png g.png"),
      "");
  expect_only("a/b/c/d.png e/f.png g.png i.png out/h.png");
}

TEST(a_recipe_finds_its_files_beside_it) {
  succeed("mkdir -p r/maps; gpunoise -s 8 -o r/maps/in.png --invert -o wanted.png");
  write_text("r/maps/inner.recipe", "-i in.png\r\n");
  write_text("r/main.recipe", "--recipe maps\\inner.recipe \\\r\n  --invert -o /dev/null\r\n");
  succeed(HERE
          "gpunoise --recipe \"$here\\\\r\\\\main.recipe\" -o got.png; cmp got.png wanted.png");
}

TEST(the_null_device_makes_no_file) {
  succeed(
      "gpunoise -s 8 -o NUL -o nul format=ktx2 -o /dev/null --depfile NUL --out-dir . -o a.png");
  succeed("gpunoise -s 8 --out-dir out -o NUL");
  expect_only("a.png");
}

TEST(names_may_be_in_any_language_and_long) {
  expect_contains(succeed("gpunoise -s 8 -o 'Größe/雲 😀.png' --json"), "\"Größe/雲 😀.png\"");
  run_script("check_long_and_foreign_names");
  expect_error(1, "-i 空.png -o a.png", "cannot read 空.png: No such file");
}

TEST(names_that_differ_only_in_case_are_one_file) {
  write_text("a.recipe", "--invert");
  expect_error(2, "-o new/É.png --invert -o 'NEW\\é.PNG'", "the same file");
  expect_error(2, "--recipe a.recipe -o A.RECIPE format=png", "would be overwritten");
  expect_error(2, "-o a.png -i \"Z:$PWD/x/../A.png\" -o b.png", "is read after this job writes it");
}

TEST(names_that_windows_would_change_are_refused) {
  expect_error(2, "-o rock:wet.png", "allows none of < > :");
  expect_error(2, "-o 'a?.png'", "allows none of");
  expect_error(2, "-o a.png --depfile a:b:c", "allows none of");
  expect_error(2, "-o maps/Aux.png", "for devices");
  expect_error(2, "-o com1/a.png", "for devices");
  expect_error(2, "-o 'maps /a.png'", "the dot or space that ends a name");
  succeed("gpunoise -s 8 -o auxiliary.png -o com10.png -o ./../work/.hidden.png; mkdir folder");
  succeed(HERE "gpunoise -s 8 -o \"//?/$here/long.png\"; test -s long.png");
  expect_error(1, "-o folder format=png", "cannot write folder: Is a directory");
  expect_error(1, "-i folder -o a.png", "cannot read folder: Is a directory");
}

TEST(pipes_pass_every_byte) {
  succeed("printf '\\n\\r\\n\\x1a%%.0s' {1..16} >bytes.r8\n"
          "cat bytes.r8 | gpunoise -s 8 -i - depth=8 -o - format=r8 | cmp - bytes.r8");
  assert_string_equal(succeed("touch 1.0; gpunoise -s 1 --math '1*0' --format csv -o -"), "0\n");
  expect_contains(shell("gpunoise -s 4096 -o - format=r32 | true").err, "Broken pipe");
}

TEST(an_output_in_use_leaves_all_the_jobs_files_unchanged) {
  succeed("echo first >a.png; echo second >b.png");
  FILE *held = fopen("b.png", "rb");
  expect_error(1, "-s 8 -o a.png -o b.png -o c.png", "another program has it open");
  fclose(held);
  succeed("gpunoise -s 8 -o a.png -o b.png; gpunoise -i a.png --invert --invert -o a.png; cmp "
          "a.png b.png");
  expect_only("a.png b.png");
}

TEST(ninja_reads_the_depfile) {
  write_text("build.ninja", "rule r\n  command = gpunoise -i 'my maps\\in.png' -o 'out\\a.png' "
                            "--depfile d\n  depfile = d\n  deps = gcc\nbuild out/a.png: r\n");
  succeed("gpunoise -s 8 -o 'my maps/in.png'; ninja; ninja | grep 'no work'\n"
          "sleep 0.01; touch 'my maps/in.png'; ninja -n | grep gpunoise");
  write_text("build.ninja", "rule r\n  command = gpunoise --recipe 'Z:\\usr\\..\\'$$PWD/r -o b.png "
                            "--depfile d\n  depfile = d\n  deps = gcc\nbuild b.png: r\n");
  expect_contains(succeed("echo -s 8 >r; ninja; ninja -t deps b.png"), "  Z:/tmp/");
}

TEST(the_example_builds_against_the_zip_and_gives_the_bytes_of_the_command) {
  succeed("'%s/tests/api/zip.sh'", source_folder());
}

TEST(the_window_shows_each_save) {
  run_case_script();
}
