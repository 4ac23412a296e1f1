// The command line: its grammar, its errors and its warnings.
#include "support.h"

#undef fail
#include "steps/steps.h"

QUICK_TEST(wrong_commands_name_the_cause) {
  const char *const cases[][2] = {
      {"--octaves 40 -o a.png", "gpunoise: --octaves 40: must be from 1 to 16\n"},
      {"--octaves 2.5 -o a.png", "--octaves 2.5: must be from 1 to 16, as a whole number"},
      {"--octaves '' -o a.png", "--octaves \"\": must be"},
      {"-o a.png --octaves", "--octaves needs a value: from 1 to 16"},
      {"--size --octaves 3 -o a.png", "--size needs a value"},
      {"--size 0 -o a.png", "--size 0: must be N or WxH, each from 1 to 16777216"},
      {"--size 16777217x1 -o a.png", "--size 16777217x1: must be"},
      {"--size -4 -o a.png", "--size -4: must be"},
      {"--size 64x -o a.png", "--size 64x: must be"},
      {"--seed 4294967296 -o a.png", "must be from 0 to 4294967295"},
      {"--seed 99999999999999999999 -o a.png", "must be from 0 to 4294967295"},
      {"--gain nan -o a.png", "--gain nan: must be from 0 to 1"},
      {"--gain 0,5 -o a.png", "write a decimal point, not a comma"},
      {"--frequency 0 -o a.png", "--frequency 0: must be"},
      {"--frequency 0x10 -o a.png", "--frequency 0x10: must be"},
      {"--frequency 1e6 --octaves 16 -o a.png", "octave 13 would have 4.096e+09 cells"},
      {"--region 1,2 -o a.png", "--region 1,2: must be X,Y,WxH"},
      {"--region 1099511627777,0,4x4 -o a.png", "within 2^40"},
      {"--backend cuda -o a.png", "--backend cuda: must be auto, gpu or cpu"},
      {"--work-tile 15 -o a.png", "--work-tile 15: must be from 16"},
      {"--threads 0 -o a.png", "--threads 0: must be from 1"},
      {"--blur -1 -o a.png", "--blur -1: must be from 0 to 1024"},
      {"--blur -o a.png", "--blur needs a value: from 0 to 1024"},
      {"--blurr 2 -o a.png", "unknown step --blurr; did you mean --blur?"},
      {"--oct 2 -o a.png", "unknown option --oct; did you mean --octaves?"},
      {"--noise pink -o a.png", "--noise pink: must be perlin, value"},
      {"--noise perlin octave=2 -o a.png",
       "octave=2: unknown key; the keys are octaves, frequency"},
      {"--noise octaves=0 -o a.png", "--noise octaves=0: must be from 1 to 16"},
      {"--noise --size 8 octaves=2 -o a.png", "octaves=2: a key must follow its step"},
      {"-=8 -o a.png", "unknown option -;"},
      {"--nbody collision -o a.png", "did you mean start=collision?"},
      {"--fluid steps=10 -o a.png", "write it as --fluid 10"},
      {"--stats=1", "takes no value"},
      {"--seamless=0 -o a.png", "takes no value"},
      {"a.png", "put -o before it"},
      {"", "gpunoise --size 2048 --octaves 6 -o out.png"},
      {"--blur 2", "nothing to write or report"},
      {"--noise -o a.png --blur 2", "--blur 2: nothing takes its result"},
      {"--noise value --noise -o a.png", "--noise value: nothing takes its result"},
      {"-o a.gif", "-o a.gif: the extension must be one of png, raw"},
      {"-o a.png -o a.png", "the same file would be written twice: a.png"},
      {"--depth 32 -o a.png", "must be 8 or 16, not 32"},
      {"--depth 12 -o a.png", "--depth 12: must be 8, 16 or 32"},
      {"-o a.r16 depth=8", "must be 16, not 8"},
      {"--size 16777216 -o a.png", "at most 17179869184 pixels"},
      {"--size 65536 -o a.bmp", "at most 268435456 pixels"},
      {"--size 65536x1 -o a.tga", "at most 65535 a side"},
      {"--context glfw --device 0 -o a.png", "cannot go with --context glfw"},
      {"--ramp lava -o a.png", "--ramp lava: must be terrain, fire"},
      {"--ramp 0:#000,0.6:#888,0.5:#fff -o a.png",
       "stop 3, \"0.5:#fff\", lies below the stop before"},
      {"--ramp 0:#12 -o a.png", "stop 1, \"0:#12\", must end with a colour, #rgb or #rrggbb"},
      {"--ramp '0:#000, 1:#fff' -o a.png", "stop 2, \" 1:#fff\", starts with a space"},
      {"--ramp 0:#000, 1:#fff -o a.png", "if it belongs to \"0:#000,\", leave out the space"},
      {"--levels 0.2 ,0.8 -o a.png", "if it belongs to \"0.2\", leave out the space"},
      {"--noise voronoi -o a.png", "Worley noise is called cellular here"},
      {"-o new/", "-o new/: that names a folder; add a file's name"},
      {"-o a.png --depfile ./", "--depfile ./: that names a folder"},
      {"--levels 0,2,0,8 -o a.png", "as in 0.2,0.8"},
      {"--as a --as b --use c -o a.png", "no image is named c; the names so far are b, a"},
      {"--as 1st -o a.png", "--as 1st: must be a name"},
      {"--as a --blend add -o a.png", "--blend add needs with=NAME"},
      {"--as a --blend dodge with=a -o a.png", "must be mix, add, subtract"},
      {"--noise value --noise -o a.png", "--noise value: nothing takes its result"},
      {"--pack 1,2 -o a.png", "three or four names or numbers"},
      {"--noise perlin jitter=0.5 -o a.png", "keys of cellular noise only"},
      {"-o '{z}.png'", "braces must hold seed, x, y, slice or map"},
      {"--size 4096 --slices 2000 -o a.raw", "with all the slices, is too large"},
      {"--help nothing", "the steps are noise"},
  };
  for (int i = 0; i < LENGTH(cases); i++)
    expect_error(2, cases[i][0], cases[i][1]);
}

QUICK_TEST(equivalent_commands_agree) {
  const char *const cases[][2] = {
      {"", "--size 1024 --seed 0 --seamless --noise perlin octaves=6 frequency=8x8 lacunarity=2 "
           "gain=0.5"},
      {"-s 40 --blur 2", "--noise --blur=2 --size=40"},
      {"-s 9 --octaves 2 --noise value -s 40 --octaves 3", "-s 40X40 --noise=value octaves=3"},
      {"-s 40 --noise gain=0.7 --gain 0.1", "-s 40 --gain .7"},
      {"-s 40 --no-seamless --seamless", "-s 40 --region 0,0,40x40"},
  };
  for (int i = 0; i < LENGTH(cases); i++)
    expect_same(render("%s", cases[i][0]), render("%s", cases[i][1]), cases[i][1]);
}

TEST(only_a_lone_leading_output_moves_to_the_end) {
  run_case_script();
}

TEST(the_word_after_o_is_always_the_file) {
  succeed(
      "gpunoise -s 4 -o a=b.r8 -o --size.r8 -o 'two words %%s é.r8' --output=c=d.r8 "
      "-o new/folders/e.r8 && ls -- a=b.r8 --size.r8 'two words %%s é.r8' c=d.r8 new/folders/e.r8");
}

TEST(the_depth_setting_skips_formats_of_fixed_depth) {
  assert_string_equal(succeed("gpunoise -s 4 --depth 16 -o a.r8 -o a.raw -o b.raw depth=8 && "
                              "stat -c %%s a.r8 a.raw b.raw"),
                      "16\n32\n16\n");
}

QUICK_TEST(success_is_silent) {
  assert_string_equal(succeed("gpunoise -s 8 -o a.png 2>&1 && ls -A"), "a.png\n");
  assert_string_equal(succeed("gpunoise -s 8 --backend gpu -o a.png 2>&1"), "");
  expect_contains(succeed("gpunoise -s 8 -v --backend cpu -o a.png 2>&1"), "native kernels");
}

TEST(help_covers_each_step_and_its_example_runs) {
  run_words("--size 32 -o height.png");
  copy_font();
  succeed("ln -s '%s/examples' .", source_folder());
  const char *overview = succeed("gpunoise --help");
  for (const Step *const *step = steps; *step; step++) {
    expect_contains(overview, text("--%s", (*step)->name));
    expect_contains(succeed("gpunoise --help %s", (*step)->name), (*step)->example);
    succeed("gpunoise %s --size 32", (*step)->example);
  }
  expect_contains(succeed("gpunoise --help --octaves"), "from 1 to 16");
  assert_string_equal(succeed("gpunoise --version"), "gpunoise " VERSION "\n");
}

TEST(each_warning_is_printed_once) {
  write_text("empty", "# Only this.\n");
  succeed("convert -size 8x8 xc:red xc:blue pages.tif");
  write_text("jobs", "-o a.png\n--recipe empty -o b.png");
  const char *const cases[][2] = {
      {"--math x --as a -i pages.tif --blend add with=a -o a.png", "only the first is read"},
      {"--recipe empty -o a.png", "warning: --recipe empty: the recipe is empty"},
      {"--batch jobs", "warning: jobs:2: --recipe empty: the recipe is empty"},
      {"--noise --fluid 1 field=velocity -o a.exr", "drops the current image"},
      {"-v --seeds 1..3 --frequency 3.7 -o {seed}.png",
       "frequency 3.7x3.7 is rounded to 4x4 cells"},
      {"-v --noise simplex frequency=3 -o a.png", "frequency 3x3 is rounded to 3x4 cells"},
  };
  for (int i = 0; i < LENGTH(cases); i++) {
    const char *told = succeed("gpunoise -s 8 %s 2>&1", cases[i][0]);
    expect_contains(told, cases[i][1]);
    expect(!strstr(strstr(told, cases[i][1]) + 1, cases[i][1]), "it is said twice: %s", told);
    assert_string_equal(succeed("gpunoise -s 8 -q %s 2>&1", cases[i][0]), "");
  }
  expect_error(2, "--recipe empty", "the recipe is empty");
}

TEST(a_backslash_in_a_file_name_gives_a_warning) {
  skip_on_windows();
  assert_string_equal(
      succeed("gpunoise -s 8 --seeds 1..3 -o 'out\\{seed}.png' 2>&1 | grep -c 'a . is part of'"),
      "1\n");
  expect_error(1, "-i 'art\\in.png' -o c.png", "separate folders with /");
}

TEST(ordinary_commands_print_no_warning) {
  write_text("flat.glsl", "vec4 kernel(ivec2 p) { return vec4(1); }");
  const char *const unsurprising[] = {"--frequency 3.7",
                                      "-v --frequency 3.7 --no-seamless",
                                      "-v --frequency 3.7 --noise white",
                                      "-v --frequency 3.7 --shader flat.glsl",
                                      "--fluid 1 field=flow",
                                      "--noise --as v --fluid 1 velocity=v field=flow"};
  for (int i = 0; i < LENGTH(unsurprising); i++) {
    const char *told = succeed("gpunoise -s 8 %s -o a.exr 2>&1", unsurprising[i]);
    expect(!strstr(told, "warning") && !strstr(told, "rounded"), "%s: %s", unsurprising[i], told);
  }
}

QUICK_TEST(percentages_are_of_the_width) {
  expect_same_image("--blur 1.5%", "--blur 3");
  expect_same_image("--blur 0x1%", "--blur 0x2");
  expect_same_image("--sharpen 2 sigma=1%", "--sharpen 2 sigma=2");
  expect_same_image("--as n --displace -5% by=n", "--as n --displace -10 by=n");
  expect_same_image("--distance 2%", "--distance 4");
  expect_same_image("--ao 10% radius=2%", "--ao 0.1 radius=0.02");
  expect_same_image("--normal-map 2%", "--normal-map 0.02");
}

TEST(natural_mistakes_get_their_remedy) {
  expect_error(2, "--noise --call bricks -o a.png", "--call bricks reads no image before it");
  expect_error(2, "--size 8x8x8 -o a.png", "--slices gives");
  expect_error(2, "--material 'roughness=mix(0,1,v)' -o a.png", "give the formula a name");
  expect_error(2, "-o a.png engine=blender", "write a .glb");
  write_text("r.recipe", "--size 8");
  expect_contains(shell("gpunoise --size 16 --recipe r -o a.png").err, "overrides the one before");
  assert_string_equal(succeed("gpunoise --size 4 --recipe r --size 16 -o a.png 2>&1"), "");
}
