// Commands that run many jobs: --batch, --seeds, --tiles and --shard.
#include "support.h"

QUICK_TEST(invalid_seeds_tiles_and_shards_are_refused) {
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

TEST(a_batch_writes_the_same_files_as_single_commands) {
  write_text(
      "jobs",
      "gpunoise -o all/a.png\n\n# comment\n--size 700x500 --noise simplex \\\n --normalize -o "
      "all/b.png\n"
      "--seeds 3,7..8 -o 'all/{{{seed:03}}}.r16'\n--seed 9 --backend cpu --threads 3 -o all/c.npy");
  run_script("run_single_commands");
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

QUICK_TEST(shards_together_write_each_file_once) {
  write_text(
      "jobs",
      "-o a.png\n--seeds 1..2 --tiles 2x2 --normalize -o {seed}_{x}_{y}.png\n-o b.png -o c.png\n");
  assert_string_equal(run_script("list_each_shards_files"),
                      "1_0_1.png 2_1_0.png a.png b.png c.png\n"
                      "1_0_0.png 1_1_1.png 2_0_1.png\n"
                      "1_1_0.png 2_0_0.png 2_1_1.png\n");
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
  run_script("check_results_of_ordered_lines");
  expect_error(2, "--batch jobs --shard 1/2", "jobs:2: line 1 reads a.npy, and under --shard");
  succeed("sed -i 1d jobs");
  expect_error(2, "--batch jobs --shard 1/2", "jobs:2: line 1 writes ./a.npy, and under --shard");
}

QUICK_TEST(json_has_a_line_for_each_file) {
  skip_on_windows();
  succeed("gpunoise -s 6x4 --backend cpu --seeds 7,8 --json --normal-map -o $'%%s "
          "\"\\\\\\xff{seed}.exr' depth=16 >report");
  run_python("check_report");
}

TEST(many_jobs_need_few_files_and_little_memory) {
  skip_on_windows();
  run_script("run_3000_jobs_with_40_descriptors");
#ifndef SANITIZED
  run_python("check_memory_is_flat");
#endif
}

TEST(parallel_processes_can_create_the_same_folder) {
  run_case_script();
}

// The pipe's reader sleeps, which blocks the job until the progress bar appears.
TEST(progress_shows_only_on_a_terminal) {
  skip_on_windows();
  write_text("slow", "gpunoise -s 4096 --octaves 1 --format r8 -o - | (sleep 1.2; cat >/dev/null)");
  expect_contains(succeed("script -qec 'sh slow' /dev/null"), " left");
  assert_string_equal(succeed("sh slow 2>&1"), "");
}
