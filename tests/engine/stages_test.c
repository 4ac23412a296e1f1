// What the schedule makes of particular commands, as --explain shows it and as they then run.
#include "support.h"

#undef fail
#include "device/cpu/work.h"
#include "engine_support.h"
#include "os/memory.h"
#include "plan/image.h"

// The operation of each stage, with a space after it.
static const char *operations(const char *words) {
  return succeed("gpunoise --explain %s | awk '{ printf \"%%s \", $3 }'", words);
}

QUICK_TEST(pointwise_steps_are_one_stage) {
  const char *job = "--levels 0.2,0.8 gamma=2 --ramp terrain --invert -o a.png";
  const char *const wanted[] = {"grid fused ", "grid fused fused ", "grid fused "};
  for (int i = 0; i < LENGTH(backends); i++)
    assert_string_equal(operations(text("%s %s", backends[i], job)), wanted[i]);
  assert_string_equal(operations("--backend gpu -o a.png"), "grid ");
}

QUICK_TEST(equal_nodes_are_one_and_unused_ones_are_none) {
  assert_string_equal(
      operations("--backend cpu --noise layer=0 --blur 1 --as a --noise layer=0 --blur 1 "
                 "--blend add with=a -o a.png"),
      "grid convolve convolve fused ");
  assert_string_equal(operations("--backend cpu --normal-map --channel g -o a.png"),
                      "grid normal_map fused ");
  assert_string_equal(operations("--backend cpu --normalize --channel a -o a.png"), "fused ");
  const char *twice = succeed(
      "gpunoise -s 8 --as a --stats --invert --stats --use a --stats | grep ^max | uniq -c");
  assert_string_equal(succeed("wc -l <<<'%.*s'", (int)strlen(twice) - 1, twice), "3\n");
}

QUICK_TEST(explain_does_no_work) {
  succeed("gpunoise --explain --json --backend cpu -s 300x200 --noise cellular --normalize -o "
          "$'\\xff.png' --stats "
          "--depfile d >../report");
  assert_string_equal(succeed("ls -A"), "");
  assert_string_equal(
      python("import json\nfor line in open('../report', encoding='utf-8'):\n"
             "  s = json.loads(line); assert s['sweep_bytes'] >= s['bytes']\n"
             "  print(s['sweep'], s['operation'], s['width'], s['device'], ascii(s['steps']))"),
      "1 sites 300 cpu ['--noise cellular']\n1 range 300 cpu ['--normalize']\n"
      "1 keep 300 cpu ['--noise cellular']\n2 fused 300 cpu ['--normalize']\n"
      "2 statistics 300 cpu ['--stats']\n3 fused 300 cpu ['--normalize', '-o \\ufffd.png']\n");
  expect_contains(
      succeed("printf -- '-o a.png\\n-i a.png -o b.png' | gpunoise --explain --batch - 2>&1"),
      "stdin:2: it cannot be explained until an earlier line");
  assert_string_equal(
      succeed("gpunoise --explain --seeds 3..4 -o {seed}.png | cut -d' ' -f1-4 | uniq"),
      "seed 3 sweep 1\nseed 4 sweep 1\n");
  expect_error(2, "--explain --bench", "cannot go with --bench");
}

// More inputs, outputs and instructions than one stage takes. Through files, nothing is fused.
TEST(long_runs_of_pointwise_steps_keep_their_bits) {
  const char *job = "-s 37x9", *mixed = "", *outputs = "";
  run_words("-s 37x9 --noise layer=99 -o mixed.npy");
  for (int i = 0; i < 20; i++) {
    const char *steps = text("--levels 0.%d,0.9 gamma=1.%d --ramp fire --invert", i % 5, i);
    job = text("%s --noise layer=%d %s --as n%d", job, i, steps, i);
    mixed = text("%s --blend overlay with=n%d amount=0.4", mixed, i);
    outputs = text("%s --use n%d -o fused%d.npy", outputs, i, i);
    run_words("-s 37x9 --noise layer=%d --levels 0.%d,0.9 -o a.npy", i, i % 5);
    run_words("-i a.npy --levels 0,1 gamma=1.%d -o a.npy", i);
    run_words("-i a.npy --ramp fire -o a.npy");
    run_words("-i a.npy --invert -o %d.npy", i);
    run_words("-i %d.npy --as n -i mixed.npy --blend overlay with=n amount=0.4 -o mixed.npy", i);
  }
  for (int i = 0; i < LENGTH(backends); i++) {
    expect_same(render("-i mixed.npy"),
                render("%s %s %s --noise layer=99 %s", backends[i], job, outputs, mixed),
                backends[i]);
    succeed("for i in {0..19}; do cmp $i.npy fused$i.npy || exit; done");
  }
}

#define ROUND "--blur 8 --normalize "
#define SIX_ROUNDS ROUND ROUND ROUND ROUND ROUND ROUND

// Each blur has two stages. The last is cheaper to compute again than to keep.
TEST(a_measured_picture_is_kept_at_any_size) {
  const char *const pictures[] = {"-s 4096", "-s 4097", "-s 9000", "-s 4097 --no-seamless",
                                  "-s 999 --slices 7"};
  for (int i = 0; i < LENGTH(pictures); i++)
    assert_string_equal(succeed("gpunoise --explain --backend cpu %s " SIX_ROUNDS
                                "-o a.png | grep -c convolve",
                                pictures[i]),
                        "14\n");
}

TEST(the_budget_changes_no_pixel) {
  const char *const modes[] = {"--seamless", "--no-seamless",
                               "--no-seamless --slices 2 --region -9,5,300x1500"};
  for (int i = 0; i < LENGTH(modes); i++) {
    const char *job = text(
        "-s %s %s --octaves 1 --noise value --blur 3 --normalize --as a --sharpen 9 --normalize "
        "--blend max with=a",
        i < 2 ? "1500" : "300x1500", modes[i]);
    const Pixels wanted = render("%s", job);
    expect_same(wanted, render("%s --memory 16M", job), job);
    expect_same(wanted, render("%s --work-tile 100", job), job);
  }
}

static long peak_megabytes(const char *words) {
  return strtol(
      python(text("import resource, subprocess\n"
                  "subprocess.run('gpunoise --backend cpu --threads 2 %s'.split(), check=True)\n"
                  "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024)",
                  words)),
      NULL, 10);
}

// Python's own memory, about 35 MB, is the least that this can measure.
TEST(memory_stays_within_the_budget) {
  skip_on_windows();
  skip_if_sanitized();
  assert_in_range(peak_megabytes("-s 1x100003 --blur 1024 -o /dev/null"), 1, 64);
  assert_in_range(peak_megabytes("-s 1x4000000 --equalize --format r8 -o /dev/null"), 1, 100);
  assert_in_range(peak_megabytes("-s 100003x1 --blur 1024 -o /dev/null"), 1, 64);
  assert_in_range(
      peak_megabytes("-s 2048x140000 --octaves 1 --blur 0.3 --normalize --format r8 -o /dev/null"),
      1, 64);
  assert_in_range(peak_megabytes("-s 4000 --memory 160M " SIX_ROUNDS "-o /dev/null"), 120, 170);
  assert_in_range(peak_megabytes("-s 4000 --no-seamless --memory 128M --blur 250 -o /dev/null"), 1,
                  138);
}

static double planned_megabytes(const char *words) {
  return strtod(succeed("gpunoise --explain --json %s -o a.r8 | grep -oP 'sweep_bytes\":\\K\\d+' | "
                        "sort -n | tail -1",
                        words),
                NULL) /
         (1 << 20);
}

TEST(a_gather_takes_no_memory_for_a_large_region) {
  assert_true(planned_megabytes("--backend gpu -s 16 --slices 2 --region "
                                "0,0,16384x16384 --preview --memory 16M") <= 17);
}

TEST(only_the_default_budget_stretches_for_a_wide_blur) {
  assert_true(planned_megabytes("--backend cpu -s 4096 --no-seamless --blur 1024 --memory 1G") <=
              1024);
  if (memory_allowed("") < 8192 * MEGABYTE)
    return;
  assert_true(planned_megabytes("--backend cpu -s 4096 --no-seamless --blur 1024") > 1024);
  assert_true(planned_megabytes("--backend cpu -s 64 --no-seamless --blur 1024 --blur 400") > 1024);
}

// Ninja wants a depfile to start with the file that its rule names first.
TEST(files_are_written_in_a_fixed_order) {
  assert_string_equal(succeed("gpunoise -s 8 --slices 2 -o d{slice}.png -o c.png -o b.raw flip=1 "
                              "-o a.raw --depfile deps && cat deps"),
                      "a.raw \\\n  b.raw \\\n  c.png \\\n  d0.png \\\n  d1.png:\n");
}

// ---- A node of another size, which neither the schedule nor a backend has heard of ----

static void halve(const Work *work) {
  const Source from = work->sources[0];
  for (ptrdiff_t y = 0; y < work->height; y++)
    for (ptrdiff_t x = 0; x < work->width; x++)
      ((float *)work->target)[y * work->target_stride + x] =
          from.pixels[(2 * y - 1) * from.stride + 2 * x] +
          from.pixels[(2 * y + 1) * from.stride + 2 * x + 2];
}

QUICK_TEST(nodes_may_have_sizes_of_their_own) {
  static const Operation operation = {"halve", NODE_LOCAL, .cost = 1,
                                      .native = {halve, halve, halve, halve}, .shader = "not run"};
  const char *job = "--backend cpu --work-tile 300 -s 1400x200 --noise cellular --normalize";
  const Pixels large = render("%s", job);
  Command command = {0};
  Error error;
  Plan *plan = plan_words(text("%s -o large.r32", job), &command, &error);
  Graph *graph = &plan->graph;
  Output output = *graph->outputs;
  output.path = "small.r32";
  output.region = (Rect){-3, 90, 720, 30};
  output.image =
      grey_image(graph_add(graph, (Node){&operation, .size = {700, 100}, .input_count = 1,
                                         .inputs = {{output.image.nodes[0], 1, 1}}}));
  graph_add_output(graph, output);
  graph_finish(graph);
  const bool ran = run_graph(graph, command.job.machine, &error);
  plan_free(plan);
  command_free(&command);
  expect(ran, "%s", error.message);
  const Pixels small = render("-s 720x30 -i small.r32");
  for (int y = 0; y < 30; y++)
    for (int x = 0; x < 720; x++)
      expect_near(*pixel(small, x, y),
                  *pixel(large, 2 * (x - 3), 2 * (y + 90) - 1) +
                      *pixel(large, 2 * (x - 3) + 2, 2 * (y + 90) + 1),
                  0);
}
