// The installed files, and the example projects that use them.
#include "lang/settings.h"
#include "steps/steps.h"

#include "support.h"

// Starts a script that uses the installed program and no other.
#define INSTALLED "export PATH=\"$PWD/my prefix/bin:${PATH#*:}\"; unset MAKEFLAGS; "
#define SHARE "'my prefix'/share"

// The prefix is moved, since an unpacked archive may be anywhere.
static void install(void) {
  succeed("cmake --install '%s' --prefix \"$PWD/first\" && mv first 'my prefix'", PROGRAM_FOLDER);
}

QUICK_TEST(the_installed_program_runs) {
  install();
  expect_contains(succeed(INSTALLED "command -v gpunoise"), "my prefix/bin/gpunoise");
  succeed(INSTALLED "gpunoise --size 64 -o installed.png");
  succeed("gpunoise --size 64 -o built.png && cmp built.png installed.png");
  succeed(INSTALLED "gpunoise --recipe " SHARE "/doc/gpunoise/examples/clouds.recipe --size 32");
  succeed(INSTALLED "gpunoise --recipe " SHARE
                    "/gpunoise/materials/tile-photo.recipe photo=built.png");
}

TEST(a_build_without_openexr_writes_exr_and_says_why_it_cannot_read_one) {
  succeed("gpunoise -s 8 -o a.exr; gpunoise-without-openexr -s 8 -o b.exr; cmp a.exr b.exr");
  const Outcome outcome = shell("gpunoise-without-openexr -i a.exr -o a.png");
  assert_int_equal(outcome.status, 1);
  expect_contains(outcome.err, "a.exr: it is an EXR, and this gpunoise was built without OpenEXR");
}

QUICK_TEST(the_reference_is_current) {
  const Outcome difference = shell("diff '%s/docs/reference.md' '%s/src/describe/reference.md'",
                                   SOURCE_FOLDER, PROGRAM_FOLDER);
  expect(difference.status == 0,
         "docs/reference.md is stale; run: cmake --build build --target reference\n%s%s",
         difference.out, difference.err);
}

TEST(the_man_page_covers_everything) {
  install();
  const Outcome page = shell("groff -man -ww -Tascii -P-cbou " SHARE "/man/man1/gpunoise.1");
  assert_int_equal(page.status, 0);
  assert_string_equal(page.err, "");
  for (const Step *const *step = steps; *step; step++) {
    expect_contains(page.out, text("--%s", (*step)->name));
    for (const Param *key = (*step)->keys; key && key->name; key++)
      expect_contains(page.out, text(" %s=", key->name));
  }
  for (const Setting *setting = settings_table; setting->param.name; setting++)
    expect_contains(page.out, text("--%s", setting->param.name));
  for (const Format *const *format = formats; *format; format++)
    expect_contains(page.out, text(" .%s", (*format)->extension));
}

// `complete` is a function of install_test.sh, which prints what a shell would offer.
static void check_completions(const char *complete) {
  static const char *const cases[][2] = {
      {"--norm", "--normalize --normal-map "},
      {"--backend ", "auto gpu cpu "},
      {"--backend=c", "cpu "},
      {"--noise cell", "cellular "},
      {"--noise fra", "fractal= "},
      {"--noise cellular cell", ""},
      {"--noise=value octaves=2 fractal=", "fbm ridged billow "},
      {"--noise --normal-map y=", "up down "},
      {"--noise --seed 1 fra", ""},
      {"--levels -1,1 ga", "gamma= "},
      {"--ramp terr", "terrain "},
      {"--as rock --invert --as=moss --blend mix with=", "rock moss "},
      {"--size ", ""},
      {"--help thres", "threshold "},
      {"-o ", "FILES "},
      {"-o a=b.png depth=", "8 16 32 high "},
      {"-o - format=ex", "exr "},
      {"-i a=", "FILES "},
      {"--recipe=bri", "FILES bricks "},
      {"--call pl", "FILES planet planks plaster "},
      {"--list mo", "moss "},
      {"--as rock --material height=", "rock "},
      {"--depfile ", "FILES "},
  };
  install();

  for (int i = 0; i < LENGTH(cases); i++) {
    const char *offered = run_script("%s '%s'", complete, cases[i][0]);
    expect(strcmp(offered, cases[i][1]) == 0, "\"%s\" offers \"%s\", not \"%s\"", cases[i][0],
           offered, cases[i][1]);
  }
  const char *options = run_script("%s -", complete);
  for (const Setting *setting = settings_table; setting->param.name; setting++)
    expect_contains(options, text("--%s ", setting->param.name));
  for (const Step *const *step = steps; *step; step++) {
    expect_contains(options, text("--%s ", (*step)->name));
    const char *keys = run_script("%s '--%s value '", complete, (*step)->name);
    for (const Param *key = (*step)->keys; key && key->name; key++)
      expect_contains(keys, text("%s= ", key->name));
  }
}

TEST(bash_completes) {
  check_completions("complete_in_bash");
}

TEST(zsh_completes) {
  check_completions("complete_in_zsh");
}

// Vim itself reads the installed files. Python stands in for an editor that reads the grammar.
TEST(vim_and_the_textmate_grammar_colour_a_recipe_alike) {
  install();
  write_text("a.recipe", "# A note, with #fff.\n"
                         "--param k=2 \"Some help\" range=0..9\n"
                         "sand = --noise gain=0.5 --blurr 1 -o a.png # Why.\n"
                         "lit  = mix(#b3a691, sand, {k} * x) + \\\n  sum(vx) + size.x\n");
  const char *wanted =
      "Comment:# A note, with #fff.|"
      "Type:--param|Label:k|Number:2|String:\"Some help\"|Label:range|Number:0..9|"
      "Identifier:sand|Statement:--noise|Label:gain|Number:0.5|Error:--blurr|Number:1|Statement:-o|"
      "Comment:# Why.|"
      "Identifier:lit|Function:mix|Constant:#b3a691|PreProc:{k}|Special:x|SpecialChar:\\|"
      "Special:size.x|";
  assert_string_equal(run_script("colour_in_vim a.recipe"), wanted);
  assert_string_equal(run_python("colour_by_grammar a.recipe"), wanted);
}

// Makes the change, builds, and compares the names of the images that were written.
static void expect_rebuilt(const char *change, const char *build, const char *wanted) {
  const char *written = run_script("list_rebuilt '%s' %s", change, build);
  expect(strcmp(written, text("%s\n", wanted)) == 0, "after %s, %s wrote \"%s\", not \"%s\"",
         change, build, written, wanted);
}

static void check_rebuilds(const char *configure, const char *build) {
  const char *cobbles = "cobbles-height.png cobbles-normal.png";
  const char *plaque = "plaque-height.png plaque-normal.png";
  const char *both = text("%s %s", cobbles, plaque);
  install();
  succeed(INSTALLED "cp -r " SHARE "/doc/gpunoise/examples 'my work' && %s", configure);
  expect_rebuilt("true", build, both);
  expect_rebuilt("true", build, "");
  expect_rebuilt("touch emblem.png", build, plaque);
  expect_rebuilt("touch cobbles.recipe", build, cobbles);
  expect_rebuilt("touch grain.recipe", build, both);
  expect_rebuilt("mv emblem.png crest.png; sed -i s/emblem/crest/ plaque.recipe", build, plaque);
  expect_rebuilt("touch crest.png", build, plaque);
}

TEST(make_rebuilds_what_changed) {
  check_rebuilds("true", "make -C 'my work/make'");
}

// Configuring finds the package from the program's place on the PATH.
#define CONFIGURE "cmake -S 'my work/cmake' -B 'my work/build' -G "
#define BUILD "cmake --build 'my work/build'"

TEST(cmake_with_make_rebuilds_what_changed) {
  check_rebuilds(CONFIGURE "'Unix Makefiles'", BUILD);
}

TEST(cmake_with_ninja_rebuilds_what_changed) {
  check_rebuilds(CONFIGURE "Ninja", BUILD);
}

TEST(outputs_may_be_listed_in_any_order) {
  check_rebuilds("sed -Ei 's/OUTPUTS (.*) (.*)\\)/OUTPUTS \\2 \\1)/' 'my work/cmake/CMakeLists.txt'"
                 " && " CONFIGURE "Ninja",
                 BUILD);
}
