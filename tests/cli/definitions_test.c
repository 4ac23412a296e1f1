// The lines NAME = FORMULA and NAME = --STEP of a recipe.
#include "support.h"

#undef fail
#include "chains.h"
#include "formulas.h"

static void expect_same_recipes(const char *first, const char *second) {
  write_text("first", first);
  write_text("second", second);
  expect_same(render("-s 40x24 --recipe first"), render("-s 40x24 --recipe second"), first);
}

// Puts random spaces and continuations between the formula's operands.
static const char *spread_out(Random *random, const char *formula) {
  const char *spread = "";
  for (; *formula; formula++)
    spread = text(
        "%s%c%s", spread, *formula,
        strchr("(),?:*", *formula) ? ANY(random, "", " ", "\t", " \\\n    ", " \\ # Why.\n") : "");
  return spread;
}

QUICK_TEST(a_definition_equals_its_long_form) {
  for (uint32_t i = 0; i < 5 * chain_count(); i++) {
    Random random = random_start(i, 29);
    const char *defined = "a = --noise value\nb = --noise --blur 1\n";
    const char *spelt = "--noise value --as a --noise --blur 1 --as b";
    for (int line = 0; line < 3; line++) {
      const char *formula = any_formula(&random, 3, NULL).text, *name = ANY(&random, "a", "b");
      defined = text("%s%s%s%s%s%s\n", defined, ANY(&random, "", "  "), name,
                     ANY(&random, " = ", "=", " =", "=\t", "   =  "), spread_out(&random, formula),
                     ANY(&random, "", " # A note: it's #1.", " #", "\n\n# More."));
      spelt = text("%s --math %s --as %s", spelt, formula, name);
    }
    expect_same_recipes(text("%s--pack a,b,0", defined), text("%s --pack a,b,0", spelt));
  }
}

QUICK_TEST(a_line_of_keys_still_continues_its_step) {
  write_text("tail", "--param tail=+y --param k=1 --math x*{k}{tail}");
  write_text("keys", "layer=3\nlayer=4");
  const char *const cases[][2] = {
      {"--noise\ngain=0.9 octaves=2 --invert", "--noise gain=0.9 octaves=2 --invert"},
      {"--erode 0.1\n  height=0.2", "--erode 0.1 height=0.2"},
      {"--noise\n--param g=0.9 Help\ngain={g*1}", "--noise gain=0.9"},
      {"--param\nk=2\nrange=0..3\n--math\nx=={k}||y", "--math x==2||y"},
      {"a = --noise\n# Rough.\n  gain=0.9\nb = a", "--noise gain=0.9"},
      {"--call bricks\nwear=1", "--call bricks wear=1"},
      {"--recipe tail\n  tail= --invert", "--math x --invert"},
      {"--recipe tail\ntail= k=3 # None.", "--math x*3"},
      {"--recipe tail tail= \"k=1 + 1\"", "--math x*1+1"},
      {"--param tail= #add a term\n--math x{tail}", "--math x"},
      {"--recipe tail --recipe keys", "--math x*1+y layer=4"},
      {"--param s=noise --{s}\ngain=0.9", "--noise gain=0.9"},
      {"n = --noise\n  frequency = 3\nout = n", "--noise frequency=3"},
      {"--erode 0.1\nheight = 0.2 talus = 40 --as height", "--erode 0.1 height=0.2 talus=40"},
      // These are definitions.
      {"base=v\nout=base+base", "--math v+v"},
      {"n = --noise\ngain = 3\nout = n * gain", "--math v*3"},
      {"a = --noise\ngain = a / 2", "--noise --math v/2"},
      {"a = --erode 0.1\nheight=a*2", "--erode 0.1 --math v*2"},
      {"--param k=2\nwall=--pattern hex\ntint=#f80 * wall", "--pattern hex --math v*#f80"},
      {"a = -x\nb = -y + a", "--math -y+-x"},
      {"a = 'x * y'", "--math x*y"},
  };
  for (int i = 0; i < LENGTH(cases); i++)
    expect_same_recipes(cases[i][0], cases[i][1]);
}

TEST(stray_spaces_round_an_equals_sign_change_nothing) {
  const char *clean = "--param k=0.7 \"Gain\" range=0..1 --param c=#f80 --param t=value Type\n"
                      "--noise {t} gain={k} octaves=2 --math v*{c}";
  const char *const signs[] = {" = ", " =", "= ", "\t=\t"};
  for (int i = 0; i < LENGTH(signs); i++) {
    const char *s = signs[i];
    expect_same_recipes(
        text("--param k%s0.7 \"Gain\" range%s0..1 --param c%s#f80 --param t%svalue \"Type\"\n"
             "--noise {t} gain%s{k} octaves%s2 --math v*{c}",
             s, s, s, s, s, s),
        clean);
  }
  expect_same_recipes("--param tail= \"Empty\" --param more= Empty\n--math x{tail}{more}",
                      "--math x");
}

QUICK_TEST(definitions_load_in_any_encoding_and_line_ending) {
  run_case_script();
}

QUICK_TEST(a_faulty_definition_names_its_line_and_cause) {
  const char *const cases[][2] = {
      {"a =", "r:2: the = needs a formula or steps after it"},
      {"a = # Later.", "r:2: the = needs a formula"},
      {"a = x + \\\n  * y", "r:2: --math x + * y: this should be a value"},
      {"a = x --blur 2", "steps cannot follow a formula"},
      {"a = \xE2\x80\x93"
       "noise",
       "typographic dash"},
      {"a = caf\xE9", "not UTF-8"},
      {"--blur 1\nsoft=v", "to name an image, put spaces around the ="},
      {"--call bricks\nwall=v", "to name an image, put spaces around the ="},
  };
  for (int i = 0; i < LENGTH(cases); i++) {
    write_text("r", text("# First.\n%s\n", cases[i][0]));
    expect_error(2, "--recipe r -o a.png", cases[i][1]);
  }
}

TEST(a_comment_or_a_file_name_does_not_turn_a_key_into_a_definition) {
  const char *const endings[] = {"# A high gain looks rough.", "-o high-gain.png",
                                 "--param gain=1"};
  for (int i = 0; i < LENGTH(endings); i++) {
    write_text("r", text("--noise\n  gain = 0.9\n%s\n", endings[i]));
    expect_same(render("-q -s 16 --recipe r"), render("-s 16 --noise gain=0.9"), endings[i]);
  }
}
