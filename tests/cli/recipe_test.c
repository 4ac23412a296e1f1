// Recipe files: their encodings, their errors, and where their file names point.
#include "support.h"

QUICK_TEST(recipes_load_in_any_encoding_and_line_ending) {
  run_case_script();
}

QUICK_TEST(recipe_errors_give_the_file_and_line) {
  const char *const cases[][2] = {
      {"--blurr 2", "r.recipe:3: unknown step --blurr; did you mean --blur?"},
      {"--noise\n gain=0,5",
       "r.recipe:4: --noise gain=0,5: must be from 0 to 1; write a decimal point"},
      {"-o \xE2\x80\x9C"
       "a b.png\xE2\x80\x9D",
       "r.recipe:3: \xE2\x80\x9C"
       "a: it has smart quotes"},
      {"\xE2\x80\x93"
       "blur 2",
       "it has a typographic dash"},
      {"\x97"
       "blur 2",
       "it has a typographic dash"},
      {"-o caf\xE9.png", "r.recipe:3: a word is not UTF-8"},
      {"-o 'a.png\n", "r.recipe:3: the quote ' is not closed"},
      {"--use h", "r.recipe:3: --use h: no image is named h"},
      {"--recipe ./r.recipe", "r.recipe:3: --recipe ./r.recipe: the recipe includes itself"},
      {"-o ~/a.png", "r.recipe:3: ~/a.png: no shell expands ~"},
      {"-o r.recipe format=png", "r.recipe would be overwritten"},
      {"--depfile ./r.recipe", "r.recipe would be overwritten"},
      {"-i in.png --depfile in.png", "in.png would be overwritten"},
      {"-o in.png -i in.png", "in.png is read after this job writes it"},
      {"--ramp 0: #000,1: #fff",
       "r.recipe:3: --ramp 0:: stop 1, \"0:\", needs its colour right after "
       "the colon; in a recipe, a # after a space starts a comment"},
      {"$(touch x)", "r.recipe:3: unexpected word \"$(touch\""},
  };
  for (int i = 0; i < LENGTH(cases); i++) {
    write_text("r.recipe", text("-s 8\r\n\r\n%s", cases[i][0]));
    expect_error(2, "--recipe r.recipe -o a.png", cases[i][1]);
  }
  write_text("r.recipe", "--noise\n-o b.png\n");
  expect_error(
      2, "--recipe r.recipe rough=0.3",
      "rough=0.3 goes to the step before it, which is -o b.png at r.recipe:2: unknown key");
  write_text("r.recipe", "--blur 1\n-s 8\n");
  expect_error(2, "--recipe r.recipe rough=0.3", "and r.recipe:2 ends with a setting");
  expect_error(1, "--recipe missing -o a.png", "cannot read missing: No such file");
}

QUICK_TEST(inputs_are_relative_to_the_recipe_and_outputs_to_the_working_folder) {
  run_case_script();
}

TEST(the_example_recipes_run) {
  succeed("set -e; for recipe in " SOURCE_FOLDER "/examples/*.recipe; do gpunoise --recipe $recipe "
          "--size 32; done; test -s cracked-mud/normal.png");
}
