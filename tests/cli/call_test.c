// --call, the search for recipes, and typed parameters.
#include "support.h"

#undef fail
#include "chains.h"

// ---- A call is a function ----

// Random steps that use the names a and b. They may read their input.
static const char *any_body(Random *random, const char *size) {
  const char *start = below(random, 2) ? "--blur 1 --stats" : "";
  const char *prefix = text("%s --octaves %d %s", size, 1 + below(random, 4), start);
  return any_chain(random, prefix, 1 + below(random, 3)) + strlen(size);
}

QUICK_TEST(a_call_gives_the_same_pixels_anywhere_and_leaves_its_callers_alone) {
  (void)any_picture(&(Random){0}); // Its files are the inputs of random steps.
  const Pixels shape = render("-i in.png");
  for (uint32_t i = first_chain(); i < first_chain() + chain_count(); i++) {
    Random random = random_start(i, 28);
    const char *size = text("--size %dx%d --seed %u", shape.width, shape.height, i);
    const char *body = any_body(&random, size);
    if (strstr(try_words("%s %s -o a.r32", size, body), "error"))
      continue; // A simulation may blow up.
    write_text("body", body);
    const char *before = any_chain(&random, text("%s --frequency 3 --gain 0.9", size), 1);
    const char *whole = add_any_steps(&random, text("%s --as kept --stats", before), 2);
    if (strstr(try_words("%s -o a.r32", whole), "error"))
      continue;
    const Pixels alone = render("%s --recipe body", size);
    expect_same(render("%s --call body", size), alone, body);
    // Its input is made as its own default noise would be.
    const char *input = text("--noise layer=0 frequency=8 gain=0.5 octaves=%c --stats",
                             body[strlen(" --octaves ")]);
    expect_same(render("%s --stats %s --call body", before, input), alone,
                text("%s, then %s", before, body));
    const char *after = whole + strlen(before) + strlen(" --as kept --stats");
    expect_same(
        render("%s --as kept --stats --call body --stats --use kept --stats %s", before, after),
        render("%s", whole), text("%s within %s", body, whole));
  }
}

QUICK_TEST(names_stay_on_their_own_side_of_a_call) {
  write_text("part", "a = v * 0 + 1\nown = a\n");
  write_text("peek", "--use a");
  expect_same_image("--math 0.25 --as a --call part --math v+a", "--math 1.25");
  expect_error(2, "--call part --math own -o a.png", "unknown name own");
  expect_error(2, "--as a --call peek -o a.png",
               "--call peek: peek:1: --use a: no image is named a");
}

TEST(layers_differ_and_times_repeats) {
  write_text("inner", "--noise white --as a --pattern bricks --math a+v.id+hash(x,y)");
  write_text("outer", "--call inner");
  expect_seeded("--call outer", "");
  expect_same_image("--call outer layer=3", "--call inner layer=3");
  write_text("grow", "--param times=2\n--math v*{times}");
  write_text("rough", "--as a --noise --math a+v");
  expect_same_image("--math 1 --call grow times=5", "--math 5");
  expect_same_image("--math x --call rough times=3",
                    "--math x --call rough --call rough --call rough");
}

QUICK_TEST(a_called_recipe_writes_and_reports_nothing) {
  write_text(
      "loud",
      "--param o=output -s 4 --seeds 1..3 --sweep k 1 2 --depfile d --out-dir x --json --bench "
      "--help --watch --depth 16 --flip --format tga\n"
      "--math y -o a.png --stats --{o} b.png --recipe more");
  write_text("more", "-o - -o c.png");
  assert_string_equal(succeed("gpunoise --call loud -o out.png 2>&1; gpunoise -s 4 --math y -o - | "
                              "cmp - out.png; echo *"),
                      "loud more out.png\n");
  write_text("stars", "--nbody 16 steps=1 save=b.npy");
  assert_string_equal(succeed("gpunoise -s 8 --call stars -o out.png; echo *.*"), "out.png\n");
  expect_error(2, "--call stars", "a called recipe writes no file");
  expect_contains(shell("gpunoise -s 8 --call bricks format=dds -o out.png").err,
                  "format=dds changes nothing");
}

TEST(the_picture_of_a_recipe_is_a_default_for_a_job_that_starts_with_it) {
  write_text("wide", "-o wide.png -s 12x4 --slices 2 --no-seamless --noise value");
  write_text("outer", "--param m=1 type=image --call wide");
  const char *const cases[][2] = {{"--call wide", "-s 12x4 --slices 2 --no-seamless"},
                                  {"--call outer", "-s 12x4 --slices 2 --no-seamless"},
                                  {"--call wide -s 5 --seamless", "-s 5 --slices 2"},
                                  {"--math 1 --stats --call wide", ""}};
  for (int i = 0; i < LENGTH(cases); i++)
    expect_same(render("%s", cases[i][0]), render("%s --noise value", cases[i][1]), cases[i][0]);
}

TEST(only_the_first_call_gives_the_job_the_size_of_its_input) {
  run_words("-s 24 -o small.png");
  write_text("decal", "base = v\nsmall = -i small.png fit=stretch\nout = base * small");
  assert_int_equal(render("--call decal").width, 24);
  assert_int_equal(render("--math x --call decal").width, 1024);
}

TEST(a_sweep_reaches_only_the_recipes_that_the_command_calls) {
  write_text("inner", "--param k=100\n--math {k}");
  write_text("outer", "--param k=0\n--call inner --math v+{k}");
  assert_string_equal(
      succeed("gpunoise -s 1 --call outer --sweep k 1 2 -o {k}.csv; cat 1.csv 2.csv"),
      "101\n102\n");
}

// ---- Finding recipes ----

static const char *value_of(const char *environment, const char *words) {
  return succeed("%s gpunoise -s 1 %s --format csv -o -", environment, words);
}

QUICK_TEST(a_name_is_found_beside_its_caller_then_on_the_path_then_in_the_library) {
  succeed("mkdir -p bricks first second lib; echo --math 1 >second/bricks.recipe; echo --math 2 "
          ">first/bricks; "
          "echo --call bricks >lib/caller.recipe");
  const char *path =
      host_is_windows ? "GPUNOISE_PATH='none;;second;first'" : "GPUNOISE_PATH=none::second:first";
  assert_string_equal(value_of("", "--call bricks --math v.relief"), "0.009\n");
  assert_string_equal(value_of(path, "--call bricks"), "1\n");
  assert_string_equal(value_of("GPUNOISE_PATH=first", "--recipe bricks"), "2\n");
  succeed("echo --math 3 >bricks.recipe");
  assert_string_equal(value_of(path, "--call bricks"), "3\n");
  assert_string_equal(value_of(path, "--call lib/caller"), "1\n");
  succeed("echo --math 4 >lib/bricks.recipe");
  assert_string_equal(value_of(path, "--call lib/caller"), "4\n");
}

TEST(no_file_changes_the_library_and_a_depfile_names_only_files) {
  succeed("echo --bad >even-light.recipe; gpunoise -s 16 --ramp wood -o photo.jpg; "
          "echo --call tile-photo >mine.recipe; GPUNOISE_PATH=. gpunoise --call mine -o a.png "
          "--depfile d");
  expect_contains((const char *)read_file("d").data, "mine.recipe");
  expect_contains((const char *)read_file("d").data, "photo.jpg");
  assert_null(strstr((const char *)read_file("d").data, "library"));
}

QUICK_TEST(the_list_has_every_recipe_and_prints_each) {
  succeed("diff <(gpunoise --list | cut -d' ' -f1 | sort) <(find '%s/examples/materials' -name "
          "'*.recipe' "
          "-exec basename {} .recipe ';' | sort); gpunoise --list moss | cmp - "
          "'%s/examples/materials/parts/moss.recipe'",
          source_folder(), source_folder());
  expect_contains(succeed("gpunoise --list --json"),
                  "{\"name\":\"wet\",\"kind\":\"part\",\"help\":\"Rain on");
}

QUICK_TEST(an_unknown_name_suggests_the_nearest) {
  write_text("my-wall.recipe", "--math 1");
  expect_error(1, "--call briks -o a.png", "did you mean the recipe bricks?");
  expect_error(1, "--recipe mywall.recipe -o a.png", "did you mean the recipe my-wall?");
  expect_error(1, "--call granite -o a.png", "or in the library that --list shows");
  expect_error(2, "--help mos", "did you mean moss?");
  expect_error(2, "--list snaw", "did you mean snow?");
  expect_error(2, "bricks -o a.png", "put --call before it");
  expect_error(2, "--call bricks waer=1 -o a.png",
               "--call bricks: waer=1: unknown parameter; did you mean wear?");
  expect_error(2, "--call bricks -s 8 wear=1 -o a.png", "write wear=VALUE right after --call NAME");
}

// ---- Errors and limits ----

QUICK_TEST(an_error_gives_the_chain_of_calls) {
  write_text("a.recipe", "# A.\n--call b k=7\n");
  write_text("b.recipe", "--param k=1\n\n--call c\n");
  const char *const faults[][2] = {{"--blurr", "unknown step --blurr"},
                                   {"--blur 1 edge=1", "--blur 1 edge=1: "},
                                   {"w = 1 + q", "--math 1 + q: unknown name q"},
                                   {"--param", "--param needs NAME"},
                                   {"-o 'x", "the quote ' is not closed"}};
  for (int i = 0; i < LENGTH(faults); i++) {
    write_text("c.recipe", text("\n\n\n%s\n", faults[i][0]));
    expect_error(2, "--call a -o a.png",
                 text("--call a: a.recipe:2: --call b: b.recipe:3: %sc.recipe:4: %s",
                      i < LENGTH(faults) - 1 ? "--call c: " : "", faults[i][1]));
  }
}

TEST(calls_that_never_end_or_that_multiply_are_refused) {
  run_script("write_endless_recipes");
  expect_error(2, "--call ping -o a.png",
               "--call ping: ping:1: --call pong: pong:1: --call ./ping: the recipe calls itself");
  expect_error(2, "--call double0 -o a.png", "at most 4096 calls");
  expect_error(2, "--call deep0 -o a.png", "nested 32 deep");
  expect_error(2, "--call often times=4096 -o a.png", "at most 32768 steps together");
  expect_error(2, "--call nothing-often times=4096 -o a.png", "at most 32768 steps together");
  expect_error(2, "--call bricks --call turn-often times=9 -o a.png",
               "at most 131072 operations together");
  expect_error(2, "--call long times=4096 -o a.png", "at most 131072 operations together");
  assert_string_equal(value_of("", "--math 0 --recipe thousand"), "1000\n");
}

// ---- Parameters ----

#define TYPED                                                                                      \
  "--param n=0.5 \"A \\\"number\\\"\" range=0..1\n--param k=up choices=up,down Way\n"              \
  "--param c=#123 type=color\n--param m=2 type=image\n--param any=3\n--param tint=#fff\n--param "  \
  "file=a.png\n"                                                                                   \
  "--math 'm.r + {n}' --blend add with={m}"

QUICK_TEST(a_wrong_value_names_its_parameter_and_what_it_may_be) {
  write_text("r", TYPED);
  const char *const cases[][2] = {
      {"n=1.5", "n=1.5: must be from 0 to 1"},
      {"n=0,5", "write a decimal point"},
      {"k=dwn", "k=dwn: must be up or down; did you mean down?"},
      {"c=red", "c=red: must be a colour, as #rgb"},
      {"m=2x", "m=2x: must be an image's name or v, a number or a colour"},
      {"m=wall", "m=wall: no image is named wall"},
      {"--sweep n 0 2 --out-dir {n}", "n=2: must be from 0 to 1"},
      {"--sweep n 0..1", "--sweep takes its values as separate words"}};
  for (int i = 0; i < LENGTH(cases); i++) {
    expect_error(2, text("--call r %s -o a.png", cases[i][0]), cases[i][1]);
    expect_error(2, text("--recipe r %s -o a.png", cases[i][0]), cases[i][1]);
  }
  const char *const declarations[][2] = {{"a=2 range=0..1", "r:1: a=2: must be from 0 to 1"},
                                         {"a=0 range=1..0", "the lower first"},
                                         {"a=x choices=x,", "commas between them"},
                                         {"a=1 range=0..1 type=image", "does not go with its type"},
                                         {"a=1 type=colour", "did you mean color?"},
                                         {"a=1 type=choice", "needs choices="}};
  for (int i = 0; i < LENGTH(declarations); i++) {
    write_text("r", text("--param %s\n--math 1", declarations[i][0]));
    expect_error(2, "--call r -o a.png", declarations[i][1]);
  }
}

QUICK_TEST(an_image_parameter_is_the_callers_image_or_a_number) {
  write_text("r", TYPED);
  write_text("outer", "--param picture=0 type=image\nm = 100\n--stats --call r m={picture}");
  assert_string_equal(value_of("", "--call r"), "4.5\n");
  assert_string_equal(value_of("", "--call r m=-1"), "-1.5\n");
  assert_string_equal(value_of("", "--pack 1,3,5 --as w --call r m=w.g"), "6.5\n");
  assert_string_equal(value_of("", "--pack 1,3,5 --as w --recipe r m=w.b"), "10.5\n");
  assert_string_equal(value_of("", "--pack 1,3,5 --call r m=v.g"), "6.5\n");
  assert_string_equal(value_of("", "--math 4 --as w --call outer picture=w"), "8.5\n");
}

QUICK_TEST(help_gives_the_parameters_as_json) {
  write_text("r", TYPED);
  assert_string_equal(
      succeed("gpunoise --help r --json"),
      "{\"name\":\"n\",\"default\":0.5,\"type\":\"number\",\"help\":\"A "
      "\\\"number\\\"\",\"min\":0,\"max\":1}\n"
      "{\"name\":\"k\",\"default\":\"up\",\"type\":\"choice\",\"help\":\"Way\",\"choices\":[\"up\","
      "\"down\"]}\n"
      "{\"name\":\"c\",\"default\":\"#123\",\"type\":\"color\",\"help\":\"\"}\n"
      "{\"name\":\"m\",\"default\":\"2\",\"type\":\"image\",\"help\":\"\"}\n"
      "{\"name\":\"any\",\"default\":3,\"type\":\"number\",\"help\":\"\"}\n"
      "{\"name\":\"tint\",\"default\":\"#fff\",\"type\":\"color\",\"help\":\"\"}\n"
      "{\"name\":\"file\",\"default\":\"a.png\",\"type\":\"text\",\"help\":\"\"}\n");
}
