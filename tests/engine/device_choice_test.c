// How a device is chosen, and a job's hand-over from the CPU to the GPU; see faults/pretend_gpu.c.
#include "support.h"

#undef fail
#include "engine_support.h"
#include "schedule/estimate.h"

static const char *reported(const char *command) {
  return succeed("%s --json -s 16 -o a.png | sed -E "
                 "'s/.*\"backend\":\"(...).*\"reason\":\"([^\"]*).*/\\1: \\2/'",
                 command);
}

QUICK_TEST(light_work_loads_no_driver) {
  assert_string_equal(reported("gpunoise"), "cpu: the CPU will finish first\n");
  const char *command = "LD_DEBUG=libs gpunoise %s --size 512 --seeds 1..3 -o {seed}.png 2>&1 | "
                        "grep -c 'libEGL\\|libGL'";
  assert_string_equal(shell(command, "").out, "0\n");
  assert_string_not_equal(shell(command, "--backend gpu").out, "0\n");
}

TEST(settings_and_glsl_steps_force_opengl) {
  const char *const commands[] = {"gpunoise --backend gpu", "GPUNOISE_BACKEND=gpu gpunoise",
                                  "gpunoise --stage fragment", "gpunoise --context egl",
                                  "gpunoise --device 0"};
  for (int i = 0; i < LENGTH(commands); i++)
    assert_string_equal(reported(commands[i]), "gpu: it was asked for\n");
  assert_string_equal(reported("gpunoise --preview"), "gpu: a step has only GLSL\n");
  assert_string_equal(reported("gpunoise --backend cpu --stage compute"),
                      "cpu: it was asked for\n");
}

TEST(gpunoise_backend_is_only_a_default) {
  assert_string_equal(reported("GPUNOISE_BACKEND=gpu gpunoise --backend cpu"),
                      "cpu: it was asked for\n");
  assert_string_equal(reported("GPUNOISE_BACKEND= gpunoise"), "cpu: the CPU will finish first\n");
  assert_string_equal(reported("GPUNOISE_BACKEND=cpu gpunoise --stage compute"),
                      "gpu: it was asked for\n");
  succeed("GPUNOISE_BACKEND=metal gpunoise --help");
  expect_contains(succeed("echo '-s 8 -o a.png' | GPUNOISE_BACKEND=gpu gpunoise --json --batch -"),
                  "\"backend\":\"gpu\"");
  const Outcome outcome = shell("GPUNOISE_BACKEND=metal gpunoise -o a.png");
  assert_int_equal(outcome.status, 2);
  expect_contains(outcome.err, "GPUNOISE_BACKEND=metal");
}

static Estimate estimate(const char *words) {
  Command command = {0};
  Error error;
  Plan *plan = plan_words(words, &command, &error);
  const Limits limits = {.threads = 16,
                         .budget = 1024 * MEGABYTE,
                         .memory = {4096 * MEGABYTE},
                         .max_side = 1 << 18,
                         .tile_width = 512,
                         .tile_pixels = 1 << 16,
                         .work_tile = AUTO,
                         .fused_params_bytes = MAX_PARAMS_BYTES};
  Schedule schedule = {0};
  expect(plan && schedule_graph(&plan->graph, &limits, &schedule, &error), "%s", error.message);
  const Estimate time = schedule_estimate(&schedule, section_count(&plan->graph.picture));
  schedule_free(&schedule);
  plan_free(plan);
  command_free(&command);
  return time;
}

QUICK_TEST(time_estimates_grow_with_the_work) {
  const Estimate tiny = estimate("-s 64 -o a.png"), usual = estimate("-s 2048 -o a.png");
  assert_true(tiny.cpu_ms < tiny.gpu_ms && usual.cpu_ms > usual.gpu_ms);
  expect_near(estimate("-s 4096 --tiles 2 -o {x}{y}.png").cpu_ms / usual.cpu_ms, 4, 0.1);
  assert_true(estimate("-s 2048 -o a.r8").cpu_ms < usual.cpu_ms);
  assert_true(estimate("-s 2048 --noise cellular warp=1 -o a.png").cpu_ms > 10 * usual.cpu_ms);
}

// ---- Handing over ----

// This job measures three times, warns once, and writes twelve files in two sweeps.
#define JOB                                                                                        \
  "--threads 2 --work-tile 32 --size 192 --tiles 3x2 --pack 1,0,0 --as still "                     \
  "--reaction-diffusion start=still steps=1 --as flat --noise --blur 1 --normalize --blend add "   \
  "with=flat --as soft "                                                                           \
  "--noise --normalize --blend add with=soft -o out/{x}{y}.png -o out/{x}{y}.r8 flip=1"

static const char *const without_times = "sed -E 's/,\"backend.*//'";

TEST(a_job_may_hand_over_at_any_point) {
  const Outcome plain =
      shell("gpunoise --backend cpu --json " JOB " | %s; mv out wanted", without_times);
  expect_contains(plain.out, "out/21.r8");
  expect_contains(plain.err, "warning");
  for (int stages = 0; stages < 200; stages += IS_SANITIZED ? 90 : 30) {
    const Outcome outcome = shell("rm -rf out; GPUNOISE_PRETEND_GPU=%d gpunoise-faulty --json " JOB
                                  " >report && diff -r wanted out && %s report",
                                  stages, without_times);
    assert_int_equal(outcome.status, 0);
    assert_string_equal(outcome.out, plain.out);
    assert_string_equal(outcome.err, plain.err);
    const char *report = (const char *)read_file("report").data;
    expect_contains(report, "the GPU will finish first");
  }
}

TEST(a_batch_hands_over_to_the_gpu_and_reports_it) {
  const char *job = "--threads 2 --size 40 --seeds 1..400 -o out/{seed}.png";
  succeed("gpunoise --backend cpu %s && mv out wanted", job);
  const char *said = succeed("GPUNOISE_PRETEND_GPU=20 gpunoise-faulty -v %s 2>&1 | grep -o "
                             "'because the[^;]*'; diff -r wanted out",
                             job);
  assert_string_equal(said,
                      "because the GPU is not ready yet\nbecause the GPU will finish first\n");
}

TEST(statistics_and_pipes_do_not_hand_over) {
  const char *command =
      "GPUNOISE_PRETEND_GPU=0 gpunoise-faulty -v -s 64 %s 2>&1 >out | grep -o 'because the[^;]*'";
  assert_string_equal(succeed(command, "--stats"), "because the GPU will finish first\n");
  assert_string_equal(succeed(command, "-o - format=png"), "because the GPU will finish first\n");
  run_script("check_output_to_named_pipe");
}

// If the GPU fails before the hand-over, the CPU continues. If it fails later, the job fails.
TEST(a_gpu_that_fails_leaves_whole_files_or_none) {
  succeed("gpunoise -q --backend cpu " JOB " && mv out wanted");
  int failures = 0;
  for (int call = 1;; call += IS_SANITIZED ? 13 : 4) {
    const Outcome outcome = shell("rm -rf out; mkdir out; GPUNOISE_FAULT='gl %d' "
                                  "GPUNOISE_PRETEND_GPU=165 gpunoise-faulty -q " JOB,
                                  call);
    if (!strstr(outcome.err, "struck"))
      break;
    expect(outcome.status == 0 || (outcome.status == 1 && strstr(outcome.err, "out of memory")),
           "%s", outcome.err);
    failures += outcome.status;
    succeed(outcome.status ? "rmdir out" : "diff -r out wanted");
  }
  assert_true(failures > 0);
}
