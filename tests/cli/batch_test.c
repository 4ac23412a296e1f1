// Recipes, batches, seeds, tiles, shards and depfiles.
#include "support.h"

#define TYPED "gpunoise -s 24 --noise value gain=0.7 --ramp 0:#003,1:#fff -o typed.png"

QUICK_TEST(recipes_work_however_they_were_saved) {
  write_text("clean",
             "# A \"comment\", it's \xFF any bytes\n-s 24\n\n--noise value\n  gain=0.7 # more\n"
             "--ramp 0:#003,1:#fff -o \"\xC3\xA9 #1/\xF0\x9F\x8C\x8B b\".png\n");
  const char *const savings[] = {
      "cat clean",
      "printf '\\xEF\\xBB\\xBF'; cat clean",
      "sed 's/$/\\r/' clean",
      "tr '\\n' '\\r' <clean",
      "tail -n +2 clean | sed 's/$/\\r/' | iconv -f UTF-8 -t UTF-16",
      "tail -n +2 clean | iconv -f UTF-8 -t UTF-16BE",
      "sed 's/-s /\\t-s\\t/; s/noise /noise\\xC2\\xA0/' clean",
      "head -c -1 clean",
      ("printf '$ build/gpunoise \\\\\\n'; sed 's/24$/24\\\\/; s/value$/value \\\\  /; s/ # more/ "
       "^/' clean"),
      "tr '\"' \"'\" <clean",
      "printf '#\\0\\n'; cat clean",
      // Half a surrogate pair in a comment, and a line end that a shell has appended as one byte.
      "printf '\\xFF\\xFE#\\0\\0\\xD8\\n\\0'; tail -n +2 clean | iconv -f UTF-8 -t UTF-16LE; echo",
  };
  succeed(TYPED);
  for (int i = 0; i < LENGTH(savings); i++)
    succeed("(%s) >saved && gpunoise --recipe saved && cmp typed.png '\xC3\xA9 #1/\xF0\x9F\x8C\x8B "
            "b.png' && rm -r ./*1/",
            savings[i]);
}

QUICK_TEST(a_recipes_faults_have_a_file_and_a_line) {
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

QUICK_TEST(a_recipe_reads_beside_itself_and_writes_here) {
  succeed("mkdir -p lib/deep && gpunoise -s 16 -o lib/deep/in.png && echo '--recipe deep/b --blur "
          "1 -o out.png' >lib/a && "
          "echo '-i in.png' >lib/deep/b && gpunoise --recipe=lib/a depth=16 && "
          "gpunoise -i lib/deep/in.png --blur 1 -o - depth=16 | cmp - out.png");
  succeed("gpunoise -s 4 --format r8 -o --recipe && test -f ./--recipe");
}

QUICK_TEST(impossible_sets_are_refused) {
  write_text("21", "");
  const char *const cases[][2] = {
      {"--seeds 5..4 -o '{seed}.png'", "A at most B"},
      {"--shard 0/2 -o a.png", "I from 1 to N"},
      {"--shard 3/2 -o a.png", "I from 1 to N"},
      {"--seeds 1,2 -o a.png", "put {seed} in its name"},
      {"--tiles 2x2 -o '{x}.png'", "put {x} and {y} in the name"},
      {"--size 1200 --tiles 12 -o '{x}{y}.png'", "written twice: 110.png"},
      {"--size 4032 --tiles 4x4 --overlap 1 -o '{x}{y}.png'",
       "the nearest that do are 4029 and 4033"},
      {"--batch 21 --blur 2", "steps go in its lines"},
  };
  for (int i = 0; i < LENGTH(cases); i++)
    expect_error(2, cases[i][0], cases[i][1]);
}

TEST(each_file_equals_that_of_its_single_command) {
  write_text(
      "jobs",
      "gpunoise -o all/a.png\n\n# comment\n--size 700x500 --noise simplex \\\n --normalize -o "
      "all/b.png\n"
      "--seeds 3,7..8 -o 'all/{{{seed:03}}}.r16'\n--seed 9 --backend cpu --threads 3 -o all/c.npy");
  succeed(
      "set -e; mkdir one; gpunoise -s 40 --seed 5 -o one/a.png; gpunoise -s 40 --seed 9 -o "
      "one/c.npy\n"
      "gpunoise --seed 5 --size 700x500 --noise simplex --normalize -o one/b.png\n"
      "for seed in 3 7 8; do gpunoise -s 40 --seed $seed -o - format=r16 >one/{00$seed}.r16; done");
  for (int i = 0; i < LENGTH(backends); i++)
    succeed("gpunoise -s 40 --seed 5 %s --batch %s && diff -r one all && rm -r all", backends[i],
            i ? "jobs" : "- <jobs");
}

TEST(tiles_are_cut_from_one_picture) {
  const char *job = "--size 65x43 --blur 2 --normalize --normal-map";
  const Pixels whole = render("%s", job);
  for (int i = 0; i < LENGTH(backends); i++) {
    run_words("%s %s --tiles 4x3 --overlap 1 -o {x}_{y}.npy", job, backends[i]);
    for (int tile = 0; tile < 12; tile++)
      expect_same(window(whole, tile % 4 * 16, tile / 4 * 14, 17, 15),
                  render("-i %d_%d.npy", tile % 4, tile / 4), "a tile");
  }
}

QUICK_TEST(shards_make_exactly_the_whole_set) {
  write_text(
      "jobs",
      "-o a.png\n--seeds 1..2 --tiles 2x2 --normalize -o {seed}_{x}_{y}.png\n-o b.png -o c.png\n");
  assert_string_equal(succeed("set -e; mkdir whole; (cd whole; gpunoise -s 16 --batch ../jobs)\n"
                              "for i in 1 2 3; do mkdir $i; (cd $i; gpunoise -s 16 --batch ../jobs "
                              "--shard $i/3; echo *); done\n"
                              "mkdir joined; cp [123]/* joined; diff -r whole joined; gpunoise "
                              "--shard 2/2 -o none.png; test ! -e none.png"),
                      "1_0_1.png 2_1_0.png a.png b.png c.png\n1_0_0.png 1_1_1.png "
                      "2_0_1.png\n1_1_0.png 2_0_0.png 2_1_1.png\n");
}

QUICK_TEST(every_line_is_checked_before_any_runs) {
  succeed("mkdir real; ln -s real link");
  const char *const cases[][2] = {
      {"--octaves 40 -o b.png", "jobs:2: --octaves 40: must be"},
      {"-i missing.png --use h -o b.png", "jobs:2: --use h: no image"},
      {"-i missing.raw -o b.png", "jobs:2: -i missing.raw: a .raw does not say"},
      {"-o ./link/new/..//a.png", "jobs:2: line 1 writes the same file"},
      {"-o jobs format=png", "jobs would be overwritten"},
      {"--batch jobs", "jobs:2: --batch cannot be used in a line"},
      {"-i v.npy -o {slice}.png", "give --slices"},
  };
  for (int i = 0; i < LENGTH(cases); i++) {
    write_text("jobs", text("-o real/a.png\n%s\n", cases[i][0]));
    expect_error(2, "-s 8 --batch jobs", cases[i][1]);
  }
}

QUICK_TEST(results_are_as_if_the_lines_ran_in_order) {
  write_text(
      "jobs",
      "-i a.npy -o before.npy\n--size 900 -o a.npy\n-i ./a.npy --invert -o b.npy\n"
      "-i missing.png -o stale.png\n-i stale.png -o c.png\n-i c.png -o d.png\n-s 8 -o last.png\n");
  succeed("gpunoise -s 8 -o a.npy -o old.npy -o stale.png -o c.png");
  const Outcome outcome = shell("gpunoise --batch jobs");
  assert_int_equal(outcome.status, 1);
  assert_string_equal(outcome.err,
                      "gpunoise: jobs:4: cannot read missing.png: No such file or directory\n"
                      "gpunoise: jobs:5: cannot read stale.png: line 4, which writes it, failed\n"
                      "gpunoise: jobs:6: cannot read c.png: line 5, which writes it, failed\n"
                      "gpunoise: 3 of 7 jobs failed\n");
  succeed("cmp old.npy before.npy && gpunoise --size 900 --invert --format npy -o - | cmp - b.npy "
          "&& test ! -e d.png && cmp last.png stale.png");
  expect_error(2, "--batch jobs --shard 1/2", "jobs:2: line 1 reads a.npy, and under --shard");
  succeed("sed -i 1d jobs");
  expect_error(2, "--batch jobs --shard 1/2", "jobs:2: line 1 writes ./a.npy, and under --shard");
}

QUICK_TEST(json_has_a_line_for_each_file) {
  skip_on_windows();
  succeed("gpunoise -s 6x4 --backend cpu --seeds 7,8 --json --normal-map -o $'%%s "
          "\"\\\\\\xff{seed}.exr' depth=16 >report");
  assert_string_equal(
      python("import json\nfor line in open('report', encoding='utf-8'):\n"
             "  r = json.loads(line); assert r.pop('time_ms') > 0 and r.pop('bytes') > 144 and "
             "r.pop('reason') and r.pop('usage_reason'); "
             "print(*map(ascii, r.values()))"),
      "'%s \"\\\\\\ufffd7.exr' 6 4 1 3 16 7 'cpu' 'normal' 'up'\n'%s \"\\\\\\ufffd8.exr' 6 4 1 3 "
      "16 8 'cpu' 'normal' 'up'\n");
}

TEST(many_jobs_need_few_files_and_little_memory) {
  skip_on_windows();
  succeed("seq 3000 | sed 's/.*/--seed & -o out\\/&.png/' >jobs; ulimit -n 40; gpunoise -s 8 "
          "--threads 4 --batch jobs && test $(ls out | wc -l) = 3000");
#ifndef SANITIZED
  assert_string_equal(python("import resource, subprocess\n"
                             "def peak(jobs):\n"
                             "  lines = b'--normalize -o /dev/null\\n' * jobs\n"
                             "  subprocess.run('gpunoise --backend cpu -s 32 --batch -'.split(), "
                             "input=lines, check=True)\n"
                             "  return resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss\n"
                             "few = peak(100); print(peak(10000) - few < 4096)"),
                      "True\n");
#endif
}

TEST(parallel_copies_share_a_new_folder) {
  succeed("set -e; for i in $(seq 16); do gpunoise -s 300 --seed $i -o new/deep/$i.png -o "
          "new/same.png & pids+=($!); done\n"
          "for pid in ${pids[@]}; do wait $pid; done; test $(ls -A new/deep new | wc -l) = 21; "
          "gpunoise -i new/same.png --stats");
}

// A reader that waits holds the work up for as long as the bar needs.
TEST(progress_shows_only_on_a_terminal) {
  skip_on_windows();
  write_text("slow", "gpunoise -s 4096 --octaves 1 --format r8 -o - | (sleep 1.2; cat >/dev/null)");
  expect_contains(succeed("script -qec 'sh slow' /dev/null"), " left");
  assert_string_equal(succeed("sh slow 2>&1"), "");
}

TEST(the_example_recipes_run) {
  succeed(
      "set -e; for recipe in " SOURCE_FOLDER
      "/examples/*.recipe; do gpunoise --recipe $recipe --size 32; done; test -s rock/normal.png");
}
