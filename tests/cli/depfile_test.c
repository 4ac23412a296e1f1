// Real build tools read depfiles with odd names. Whatever a name is, the build never breaks, the
// output is never stale, and it rebuilds needlessly only where gpunoise has warned of that.
#include "support.h"

#include "chains.h"

typedef struct {
  const char *set_up; // A call of a function in depfile_test.sh.
  const char *build;
  uint32_t seed; // Of its random names.
  bool is_make, is_cmake;
} Tool;

static const Tool make = {"write_makefile", "make", 1, .is_make = true};
static const Tool ninja = {"write_ninja_file", "ninja", 2};
static const Tool ninja_with_log = {"write_ninja_file ' deps = gcc'", "ninja", 3};
static const Tool cmake_make = {"configure_cmake '" PROGRAM_FOLDER "' 'Unix Makefiles'",
                                "make >>warnings 2>&1", 4, .is_cmake = true};
static const Tool cmake_ninja = {"configure_cmake '" PROGRAM_FOLDER "' Ninja",
                                 "ninja >>warnings 2>&1", 5, .is_cmake = true};

static const char *const known_names[] = {
    "plain.png", "two words.png", "copy (2).png", "caf\xC3\xA9", "#1 $HOME",  "a=b.png", "a;b",
    "100%",      "a:b",           "t[1].png",     "last ",       "a(b)",      "it's",    "a\"b",
    "a&b",       "a^b",           "a<b",          "a\\b",        "tab\there", "~",       ".PHONY",
    "define"};
enum { PORTABLE_NAMES = 4, NAMES_FOR_MAKE = 10 }; // Each counts from the start of known_names.

static const char *random_name(Random *random) {
  static const char letters[] = "aaabbb    !\"#$%&'()*+,-.:;<=>?@[\\]^_`{|}~";
  char *name = scratch(8);
  for (int i = below(random, 6); i >= 0; i--)
    name[i] = letters[below(random, sizeof letters - 1)];
  return strspn(name, ".-") == strlen(name) ? "dots" : name;
}

// Quotes a file name for a recipe.
static const char *quoted(const char *name) {
  const char *word = "";
  for (; *name; name++)
    word = *name == '\''   ? text("%s\"'\"", word)
           : *name == '\\' ? text("%s'\\'", word)
                           : text("%s'%c'", word, *name);
  return word;
}

static bool rebuilds(const Tool *tool, const char *change) {
  const Outcome outcome = try_script("count_rebuilds '%s' '%s'", change, tool->build);
  expect(outcome.out[0], "%s broke on the input \"%s\" and the output \"%s\": %s%s", tool->build,
         getenv("INPUT"), getenv("OUTPUT"), outcome.err, shell("cat warnings").out);
  return outcome.out[0] == '1';
}

// Returns whether the tool knew that the output was up to date.
static bool check_names(const Tool *tool, const char *input, const char *output) {
  setenv("INPUT", input, true);
  setenv("OUTPUT", output, true);
  write_text("r", text("-i ./%s -o first.r8", quoted(input)));
  if (!tool->is_cmake)
    run_script("%s", tool->set_up);
  const char *what =
      text("with %s, the input \"%s\" and the output \"%s\"", tool->build, input, output);
  run_script("start_afresh");
  assert_true(rebuilds(tool, "true"));
  const bool knew = !rebuilds(tool, "true");
  const char *warnings = succeed("cat warnings");
  const bool warned =
      strstr(warnings, "no rule can hold") || (!tool->is_make && strstr(warnings, "only Make"));
  expect(knew == !warned, "%s: it %s; %s", what, knew ? "was up to date" : "rebuilt", warnings);
  expect(rebuilds(tool, "touch \"./$INPUT\""), "%s: it is stale", what);
  assert_true(rebuilds(tool, "rm \"./$INPUT\"; echo -o first.r8 >r"));
  return knew;
}

static void check_tool(const Tool *tool, int random_names) {
  if (tool->is_cmake)
    run_script("%s", tool->set_up);
  for (int i = 0; i < LENGTH(known_names); i++) {
    const bool knew = check_names(tool, known_names[i], "second");
    expect(knew || i >= (tool->is_make ? NAMES_FOR_MAKE : PORTABLE_NAMES),
           "%s always rebuilds from %s", tool->build, known_names[i]);
  }
  Random random = random_start(1, tool->seed);
  for (int i = 0; i < (is_long_run() ? 20 : 1) * random_names; i++) {
    const char *input = random_name(&random), *output = text("o%s", random_name(&random));
    // No Ninja file can name a |, and braces are placeholders.
    const bool is_usable = i % 2 && !strpbrk(output, "|{}");
    check_names(tool, strspn(input, "ab") == strlen(input) ? "c" : input,
                is_usable ? output : "second");
  }
}

TEST(make_reads_any_names) {
  skip_if_sanitized();
  check_tool(&make, 30);
}

TEST(ninja_reads_any_names) {
  check_tool(&ninja, 20);
}

TEST(ninja_logs_any_names) {
  skip_if_sanitized();
  check_tool(&ninja_with_log, 20);
}

TEST(cmake_with_make_reads_any_names) {
  skip_if_sanitized();
  check_tool(&cmake_make, 10);
}

TEST(cmake_with_ninja_reads_any_names) {
  skip_if_sanitized();
  check_tool(&cmake_ninja, 10);
}

QUICK_TEST(make_finds_the_rule_of_an_odd_output) {
  write_text("Makefile", "-include d\n%.png: ; @:\n");
  const char *const names[] = {"a=b", "a;b", "100%", "a:b", "t[1]", "a|b", "#1 $HOME", "o/~a"};

  for (int i = 0; i < LENGTH(names); i++)
    run_script("check_make_finds_rule '%s.png'", names[i]);
}

TEST(an_output_that_make_cannot_name_always_rebuilds) {
  const char *const names[][2] = {{"last ", "last\\ "}, {"a)", "a)"}, {"a&", "a&"}};
  for (int i = 0; i < LENGTH(names); i++) {
    write_text(
        "Makefile",
        text("%s : ; @gpunoise -q -s 2 -o '%s' format=r8 --depfile d; echo ran\n-include d\n",
             names[i][1], names[i][0]));
    assert_string_equal(succeed("unset MAKEFLAGS MAKELEVEL; rm -f d; make && make"), "ran\nran\n");
  }
}

QUICK_TEST(a_batch_and_its_lines_have_separate_depfiles) {
  write_text("plain.recipe", "-i plain.r8");
  write_text("jobs", "--recipe plain.recipe -o a.png\n-i a.png -o b.png --depfile own\n--recipe "
                     "plain.recipe -o c.png");
  assert_string_equal(
      succeed("printf 1234 >plain.r8; gpunoise --batch jobs --depfile deps && "
              "cat deps own | tr -d '\\\\\\n' | tr -s ' '"),
      "a.png b.png c.png: jobs plain.recipe plain.r8jobs:plain.recipe:plain.r8:b.png: a.pnga.png:");
}
