// How commands are divided into stages, as --explain shows them and as they run.
#include "support.h"

#undef fail
#include "device/cpu/work.h"
#include "engine_support.h"
#include "plan/image.h"

// Lists the operation of each stage, each followed by a space.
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

QUICK_TEST(the_piles_that_are_read_join_into_one_stage) {
  const char *job = "--backend cpu --noise --as a --noise --math 'rgba(a,0,v,a*v)' --scatter 8";
  const char *stages = operations(text("%s --math v.r+v.b+v.id -o a.png", job));
  assert_string_equal(strstr(stages, "scatter"), "scatter keep keep keep keep fused ");
}

QUICK_TEST(an_output_with_a_wide_filter_reads_what_an_earlier_sweep_kept) {
  const char *job = "--backend cpu --threads 2 -s 1024 --work-tile 256 --noise cellular octaves=3 "
                    "-o a.r32 --ao 0.1 radius=0.2 -o b.r32";
  assert_string_equal(operations(job), "sites fused keep horizon fused ");
  succeed("gpunoise %s; mv b.r32 deferred.r32; gpunoise %s -o c.r32 flip=1; cmp b.r32 deferred.r32",
          job, job);
}

QUICK_TEST(equal_nodes_are_merged_and_unused_nodes_dropped) {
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
  run_python("check_explanation");
  expect_contains(
      succeed("printf -- '-o a.png\\n-i a.png -o b.png' | gpunoise --explain --batch - 2>&1"),
      "stdin:2: it cannot be explained until an earlier line");
  assert_string_equal(
      succeed("gpunoise --explain --seeds 3..4 -o {seed}.png | cut -d' ' -f1-4 | uniq"),
      "seed 3 sweep 1\nseed 4 sweep 1\n");
  expect_error(2, "--explain --bench", "cannot go with --bench");
}

// The job has more inputs, outputs and instructions than fit in one stage. The reference passes
// each result through a file, so none of its steps are fused.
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

// Ninja wants a depfile to start with the file that its rule names first.
TEST(files_are_listed_in_the_order_of_the_command) {
  assert_string_equal(succeed("gpunoise -s 8 --slices 2 -o d{slice}.png -o c.png -o b.raw flip=1 "
                              "-o a.raw --depfile deps && cat deps"),
                      "d0.png \\\n  d1.png \\\n  c.png \\\n  b.raw \\\n  a.raw:\n");
}

// ---- A node of its own size, with an operation that only this test defines ----

static void halve(const Work *work) {
  const Source from = work->sources[0];
  for (ptrdiff_t y = 0; y < work->height; y++)
    for (ptrdiff_t x = 0; x < work->width; x++)
      ((float *)work->targets[0])[y * work->target_stride + x] =
          from.pixels[(2 * y - 1) * from.stride + 2 * x] +
          from.pixels[(2 * y + 1) * from.stride + 2 * x + 2];
}

QUICK_TEST(nodes_may_have_sizes_of_their_own) {
  static const Kernel kernel = {"halve", NODE_LOCAL, .cost = 1,
                                .native = {halve, halve, halve, halve}, .shader = "not run"};
  const char *job = "--backend cpu --work-tile 300 -s 1400x200 --noise cellular --normalize";
  const Pixels large = render("%s", job);
  Command command = {0};
  Error error;
  Plan *plan = plan_words(text("%s -o large.r32", job), &command, &error);
  Graph *graph = &plan->graph;
  Output output = *graph->outputs;
  output.path = "small.r32";
  output.levels = NULL;
  output.region = (Rect){-3, 90, 720, 30};
  output.image = grey_image(graph_add(graph, (Node){&kernel, .size = {700, 100}, .input_count = 1,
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
