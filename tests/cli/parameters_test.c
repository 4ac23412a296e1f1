// --param, --sweep and --out-dir.
#include "support.h"

static void write_recipe(void) {
  write_text("r", "--param level=0.25 'How bright, as in level=1'\n"
                  "--param twice={level}*2\n"
                  "-s 1 --math {twice}+{level} -o v.csv\n");
}

// Runs the words, and compares the CSV files that they wrote, as NAME=VALUE in order of name.
static void expect_values(const char *words, const char *wanted) {
  assert_string_equal(run_script("run_and_list_values %s", words), text("%s\n", wanted));
}

QUICK_TEST(parameters_have_defaults_and_are_set_for_one_inclusion) {
  write_recipe();
  expect_values("--recipe r", "v.csv=0.75");
  expect_values("--recipe r level=9 level=2", "v.csv=6");
  expect_values("--recipe=r twice=-1 flip=1", "v.csv=-0.75");
  write_text("part", "--param n=1 --math {n}");
  write_text("outer",
             "--param n=5 --recipe part n={n}0 --as a --recipe part --math a+v+{n} -o v.csv");
  expect_values("-s 1 --recipe outer n=3", "v.csv=34");
  expect_values("-s 1 --param n=2 --levels -{n},{n} --math 'v*0+{n}' -o '{n}{{n}}.csv'",
                "2{n}.csv=2");
  expect_error(2, "--recipe part --blur {n} -o a.png", "no --param or --sweep gives {n}");
}

QUICK_TEST(braces_evaluate_arithmetic) {
  write_text(
      "r",
      "--param n=3 --param n-1=9 -s 1 --math '{2 * n}+{0.75/n}' -o {n*n-1}-{1+n-n}-{seed}.csv");
  expect_values("--recipe r", "27-1-0.csv=6.25");
  expect_error(2, "--recipe r n=many",
               "r:1: n is \"many\", which is no number\n    2 * n\n        ^");
  expect_values("-s 1 --param n=500000 --seed {2*n} --math 1 -o {seed}-{20*n+1}.csv",
                "1000000-10000001.csv=1");
  expect_values("-s 1 --param n=500000 --math {2*n} -o million.csv", "million.csv=1e+06");
}

QUICK_TEST(braces_are_worked_out_in_doubles) {
  expect_values("-s 1 --math 1 --param n=10 -o '{pow(n,3)}_{(n-1)*0.1}_{n/3*3}_{n-10}_{-0*n}.csv'",
                "1000_0.9_10_0_0.csv=1");
  expect_values("-s 1 --math 1 --param n=4294967294 --seed {n+1} -o {seed}.csv",
                "4294967295.csv=1");
  expect_values("-s 1 --math 1 --param n=1000 -o '{pow(n,1/3)}_{pow(2,-n/500)}_{exp(n/1000)}_"
                "{log(n)}_{sin(n/1000)}_{cos(n/1000)}.csv'",
                "10_0.25_2.718281828459_6.90775527898214_0.8414709848079_0.5403023058681.csv=1");
  expect_values("-s 1 --math 1 --param n=0 -o '{1/n}_{sqrt(n-1)}_{log(n)}_{mod(3,n)}.csv'",
                "0_0_0_0.csv=1");
}

TEST(braces_need_no_parameter_outside_the_names_of_files) {
  expect_values("-s {4/4} --math 1 --levels 0,{1024/8} -o a.csv", "a.csv=0.0078125");
  succeed("gpunoise -s 1 --math 7 -o '{{1-2}}.npy'");
  expect_values("-i {1-2}.npy -o a.csv", "a.csv=7");
  expect_error(2, "-o {1+2}.png", "braces must hold seed");
}

TEST(numbers_in_braces_can_be_padded) {
  expect_values("-s 1 --math 1 --sweep n -1 1 2.5 100 -o '{n:03}.csv'",
                "-01.csv=1 001.csv=1 100.csv=1 2.5.csv=1");
  expect_values("-s 1 --math 1 --param n=1 -o '{n+1:02}_{n?5:3}_{n?5:3:02}_{seed:02}.csv'",
                "02_5_05_00.csv=1");
  expect_error(2, "--sweep n a -o {n:02}.png", "n is \"a\", and only a number can be padded");
}

TEST(braces_in_a_value_stay_text) {
  expect_values("-s 1 --math 1 --sweep c 'a{seed}' -o {c}-{seed}.csv", "a{seed}-0.csv=1");
  expect_values("-s 1 --math 1 --sweep c '}{x' --output={c}.csv --out-dir {c} --depfile {c}.d",
                "}{x/}{x.csv=1");
  succeed("test -f '}{x.d'");
  write_text("r", "--param name=a -s 8 --nbody 4 steps=1 save={name}.npy");
  succeed("gpunoise --recipe r name='{{y}}'; test -f '{{y}}.npy'");
}

TEST(format_cannot_contradict_the_names_in_a_recipe) {
  write_text("r", "--param format=png -s 4 -o a.{format}");
  expect_error(2, "--recipe r --format dds", "with format= right after --recipe FILE");
  write_text("fixed", "-s 4 -o a.png");
  expect_error(2, "--format dds --recipe fixed", "fixed:1: --format dds would put that format in");
  write_text("own", "-s 4 --format raw -o a.png -o b.bin");
  succeed("gpunoise -q --recipe r format=dds --format dds; gpunoise -q --recipe own");
}

TEST(words_join_up_across_a_recipes_ends) {
  write_text("r", "depth=32 --math 'v + 1' -o");
  expect_values("-s 1 --math 1 -o a.npy --recipe r b.csv", "b.csv=2");
  expect_values("-s 1 --sweep step math --{step} 3 -o a.csv", "a.csv=3");
}

TEST(a_key_for_one_of_several_outputs_is_a_warning) {
  write_text("r", "--param a=1 -s 4 --math {a} -o a.png -o b.png");
  expect_contains(succeed("gpunoise --recipe r size=2 2>&1"),
                  "warning: size=2 is none of the recipe's parameters, and goes only to its last "
                  "output, b.png");
}

TEST(a_parameters_value_cannot_add_options) {
  skip_on_windows();
  write_text("r", "--param name=a --param other=b -s 1 --math 1 -o {name} format=csv");
  const char *const names[] = {"a b",        "--invert",  "a=b",  "it's \"x\" #1",
                               "$(touch x)", "{{other}}", "a\nb", "--recipe"};
  for (int i = 0; i < LENGTH(names); i++) {
    write_text("name", names[i]);
    succeed("gpunoise --recipe r name=\"$(<name)\"");
    assert_int_equal(remove(names[i]), 0);
  }
  write_text("r", "--param word=1 --blur {word} --normalize {word} -o a.png");
  expect_error(2, "--recipe r word=--invert", "r:1: unexpected word \"--invert\"");
  write_text("r", "--param word=1 --blur {word} -o a.png");
  expect_error(2, "--recipe r word='1 --invert'", "r:1: --blur 1 --invert: must be");
  expect_error(2, "--recipe r word=alpha=weighted", "r:1: --blur alpha=weighted: must be");
  expect_error(2, "--recipe r word=", "r:1: --blur \"\": must be");
  write_text("f",
             "--param a=1 --param b=2 --param c=3 --math 'v * {a} + {b} * {c} / {a}' -o f.png");
  expect_error(2, "--recipe f a=lots c=4", "f:1: with a=lots c=4: --math v * lots");
  write_text("f", "--param ba=1 --param a=1 --math '{ba} * v + {a}' -o f.png");
  expect_error(2, "--recipe f ba=lots a=lots", "f:1: with ba=lots a=lots: --math lots * v");
}

TEST(a_file_parameter_is_relative_to_where_it_was_given) {
  succeed("mkdir lib job; gpunoise -s 1 --math 1 -o lib/in.npy --math 2 -o in.npy --math 3 -o "
          "job/in.npy");
  write_text("lib/r", "--param file=in.npy -i {file} -o v.csv");
  write_text("job/r", "--param own=in.npy --recipe ../lib/r file={own}");
  expect_values("--recipe lib/r", "v.csv=1");
  expect_values("--recipe lib/r file=in.npy", "v.csv=2");
  expect_values("--recipe lib/r --sweep file in.npy", "v.csv=2");
  expect_values("--recipe job/r", "v.csv=3");
  expect_values("--recipe job/r own=in.npy", "v.csv=2");
}

QUICK_TEST(sweeps_multiply_with_each_other_and_the_seeds) {
  write_recipe();
  expect_values("--recipe r --out-dir 'o/{level}-{seed}' --seeds 1,2 --sweep level -1 2",
                "o/-1-1/v.csv=-3 o/-1-2/v.csv=-3 o/2-1/v.csv=6 o/2-2/v.csv=6");
  expect_values("-s 1 --sweep a 1 2 --sweep=b 3 4 --math {a}{b} -o {a}{b}.csv",
                "13.csv=13 14.csv=14 23.csv=23 24.csv=24");
  write_text("q", "-s 1 --math {k} -o k{k}.csv --sweep k 7 8");
  expect_values("--sweep file q r --recipe {file} --out-dir {file}{k}",
                "q7/k7.csv=7 q8/k8.csv=8 r7/v.csv=0.75 r8/v.csv=0.75");
  expect_values("--recipe - < <(cat r) --sweep level 1 2 --out-dir {level}", "1/v.csv=3 2/v.csv=6");
  succeed("gpunoise -s 32 --sweep f 2 5 --seeds 3,4 --noise frequency={f} -o {f}{seed}.png\n"
          "gpunoise -s 32 --seed 4 --noise frequency=5 -o alone.png; cmp 54.png alone.png");
}

TEST(sweeps_work_in_and_beside_batches) {
  write_recipe();
  write_text("b", "--recipe r\n"
                  "--sweep n 1 2 -i {level}/a.npy --math v+{n} -o {n}.csv\n");
  succeed("gpunoise -s 1 --sweep level 1 2 --math {level}0 -o {level}/a.npy");
  expect_values("--batch b --sweep level 1 2 --out-dir {level}",
                "1/1.csv=11 1/2.csv=12 1/v.csv=3 2/1.csv=21 2/2.csv=22 2/v.csv=6");
}

TEST(shards_share_the_variants) {
  const char *job = "-s 1 --sweep a 1 2 3 --seeds 1,2 --math {a} -o {a}{seed}.csv";
  expect_values(text("%s --shard 1/4", job), "11.csv=1 31.csv=3");
  expect_values(text("%s --shard 4/4", job), "22.csv=2");
}

TEST(one_depfile_and_the_reports_cover_every_variant) {
  skip_on_windows();
  write_text("a", "--math 1");
  write_text("b \"", "--math 2");
  const char *job = "gpunoise -s 1 --sweep f a 'b \"' --recipe {f} -o {f}.csv --stats";
  assert_string_equal(succeed("%s --json --depfile d | grep -o '\"params[^}]*}' | sort | uniq -c | "
                              "xargs -d'\\n' | tr -s ' '",
                              job),
                      " 2 \"params\":{\"f\":\"a\"} 2 \"params\":{\"f\":\"b \\\"\"}\n");
  expect_contains(succeed("%s", job), "seed   0\nparams f=a\nmin    1\n");
  succeed("cp a c; gpunoise -s 1 --sweep f a c --recipe {f} -o {f}.csv --depfile d");
  expect_contains(succeed("tr -d '\\\\\\n' <d | tr -s ' '"), "a.csv c.csv: a c");
  succeed("echo -s 1 | tee a >c; echo '-o {f}.csv' >jobs; gpunoise --batch jobs --sweep f a c "
          "--recipe {f} --depfile d");
  expect_contains(succeed("tr -d '\\\\\\n' <d | tr -s ' '"), "a.csv c.csv: jobs a c");
}

TEST(out_dir_applies_only_to_relative_outputs) {
  expect_values("-s 2x1 --tiles 2x1 --math 1 -o s/a.csv -o \"$PWD/b{x}.csv\" --out-dir 'd{x}/'",
                "b0.csv=1 b1.csv=1 d0/s/a.csv=1 d1/s/a.csv=1");
  assert_string_equal(succeed("gpunoise -s 1 --math 1 -o - format=csv --out-dir e"), "1\n");
  succeed("gpunoise -s 8 --nbody 4 steps=1 save=b.npy --out-dir e --depfile d; test -f e/b.npy -a "
          "-f d");
}

TEST(help_lists_a_recipes_parameters) {
  write_recipe();
  assert_string_equal(succeed("gpunoise --help r | tail -n +2"),
                      "  level=0.25                      How bright, as in level=1\n"
                      "  twice=0.25*2\n");
  write_text("plain.recipe", "# Nothing to set.\n--invert");
  assert_string_equal(succeed("gpunoise --help plain.recipe"),
                      "Nothing to set.\n\nplain.recipe declares no parameters.\n");
}

TEST(a_warning_is_given_once_and_a_failure_names_its_values) {
  assert_string_equal(
      succeed("gpunoise -s 1 --sweep a 1 2 3 --math 1 --as u --math {a} -o {a}.png 2>&1 | wc -l"),
      "1\n");
  const Outcome outcome = shell("gpunoise --sweep f 1 no 3 -i {f}.png -o out{f}.png");
  assert_int_equal(outcome.status, 1);
  expect_contains(outcome.err, "gpunoise: f=no: cannot read no.png");
  succeed("test -f out1.png -a -f out3.png");
}

QUICK_TEST(parameter_errors_name_their_cause) {
  write_recipe();
  write_text("late", "--param a=1 --math {a} -o a.png --size 8");
  const char *const cases[][2] = {
      {"--recipe r levle=1", "did you mean level? The recipe declares level, twice"},
      {"--recipe r glow=1", "glow is none of the recipe's parameters, which are level, twice"},
      {"--recipe r --seed 3 level=1", "write level=VALUE right after --recipe FILE"},
      {"--recipe r -o a.png level=1", "write level=VALUE right after --recipe FILE"},
      {"--recipe r --level 1", "write level=VALUE right after --recipe FILE"},
      {"--recipe r --param level=1", "write level=1 right after --recipe FILE"},
      {"--pattern hex --bevel 1% -o a.png", "bevel is a key of --pattern"},
      {"--pattern hex --as t bevel=1% -o a.png", "bevel is a key of --pattern"},
      {"wall.recipe", "put --recipe before it"},
      {"--recipe late glow=1", "unknown parameter; the recipe declares a"},
      {"--recipe r --sweep levle 1 2 --out-dir {levle}",
       "unknown parameter; those declared are level, twice"},
      {"--batch - < <(echo --recipe r) --sweep levle 1 2 --out-dir {levle}",
       "those declared are level, twice"},
      {"--param a=recipe --{a} r -o a.png", "--recipe cannot be spelt with a parameter"},
      {"--sweep a 1 2 -o a.png", "no recipe declares it, and no word has {a}"},
      {"--recipe r level=1 --sweep level 1 2 --out-dir {level}", "level= after the recipe sets it"},
      {"--recipe r --sweep level 1 2", "with --sweep NAME, put {NAME} in its name"},
      {"--recipe r --sweep level 1 2 + --out-dir {level}", "level=+: r:3: --math"},
      {"--sweep s 1 x --blur {s} -o {s}.png", "s=x: --blur x: must be"},
      {"--sweep a 1 2 -o {a}.png --depfile {a}.d", "one --depfile covers all the jobs"},
      {"--sweep a -o a.png", "--sweep needs a name and its values"},
      {"--sweep a=1 2 -o a.png", "--sweep needs a name and its values"},
      {"--sweep a 0,0.5,1 --blur {a} -o {a}.png", "--blur 0,0.5,1: must be"},
      {"--sweep seed 1 2 -o {seed}.png", "use --seeds"},
      {"--sweep a 1 --sweep a 2 -o {a}.png", "--sweep a is given twice"},
      {"--param a = 1 -o a.png", "--param needs NAME=DEFAULT"},
      {"--param a=1 b=2 -o a.png", "b=2 would be the help of --param a"},
      {"--bench --sweep a 1 2 --blur {a}", "cannot go with --batch, --sweep or --each"},
      {"--param 1a=1 -o a.png", "\"1a\" is no name"},
      {"--param x=1 -o a.png", "{x} has its own meaning"},
      {"--param a=1 --param a=2 -o a.png", "--param a is declared twice"},
      {"--out-dir '' -o a.png", "must be a folder's name"},
      {"--out-dir {wear} -o a.png", "--out-dir {wear}: braces must hold"},
  };
  for (int i = 0; i < LENGTH(cases); i++)
    expect_error(2, cases[i][0], cases[i][1]);
}

TEST(the_json_of_many_parameters_is_whole) {
  succeed("for i in {1..200}; do echo \"--param p$i=0 'One of a great many parameters'\"; done "
          ">r.recipe");
  expect_contains(succeed("gpunoise --help r.recipe --json"), "\"p200\"");
}
