// How a device is chosen, and a job's hand-over from the CPU to the GPU; see faults/pretend_gpu.c.
#include "support.h"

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

// The reasons that -v gives in turn, for a command whose files must equal the folder `wanted`.
static const char *reasons(const char *environment, const char *job) {
  return succeed("rm -rf out; %s gpunoise-faulty -v %s 2>said >report; diff -r wanted out; "
                 "grep -o 'because [^;(]*' said | grep 'PU\\|statistics' | sed 's/because //; s/ "
                 "$//' | tr '\\n' ';'",
                 environment, job);
}

#define STARTS "the CPU will finish first;the GPU is not ready yet;"
#define MOVES STARTS "the GPU will finish first;"
#define BATCH "--threads 2 --size 40 --seeds 1..400 -o out/{seed}.png"

TEST(a_batch_moves_to_the_gpu_and_reports_it) {
  succeed("gpunoise --backend cpu " BATCH " && mv out wanted");
  assert_string_equal(reasons("GPUNOISE_PRETEND_GPU=20", BATCH), MOVES);
}

TEST(a_gpu_that_the_probe_finds_slow_gets_no_work) {
  succeed("gpunoise -q --backend cpu " JOB " && mv out wanted");
  assert_string_equal(
      reasons("GPUNOISE_PRETEND_GPU=20 GPUNOISE_REAL_PROBE=1 GPUNOISE_DRIVER='late 9000000'", JOB),
      STARTS "the GPU proved too slow;");
}

TEST(work_leaves_a_gpu_that_falls_behind) {
  const char *const jobs[] = {JOB, BATCH};
  for (int i = 0; i < LENGTH(jobs); i++) {
    succeed("rm -rf out wanted; gpunoise -q --backend cpu %s && mv out wanted", jobs[i]);
    assert_string_equal(reasons("GPUNOISE_PRETEND_GPU=20 GPUNOISE_DRIVER='late 90000'", jobs[i]),
                        MOVES "the GPU proved too slow;");
  }
}

TEST(a_job_moves_only_after_its_statistics) {
  const char *job =
      "--threads 2 --work-tile 32 -s 192 --noise --stats --as first --noise --normalize "
      "--blend add with=first -o out/a.png";
  succeed("gpunoise --backend cpu %s >wanted.txt && mv out wanted", job);
  assert_string_equal(reasons("GPUNOISE_PRETEND_GPU=0", job),
                      "the CPU will finish first;statistics must not depend on timing;"
                      "the GPU is not ready yet;the GPU will finish first;");
  succeed("cmp report wanted.txt");
}

TEST(a_job_stays_once_it_writes_to_a_pipe) {
  run_script("check_output_to_named_pipe");
}

// ---- Failures ----

// Makes the GPU fail at every `step`th point in turn, by a variable whose value is "KIND POINT".
static void expect_cpu_to_finish(const char *job, const char *variable, const char *kind,
                                 int step) {
  const Outcome plain = shell("gpunoise --backend cpu %s; mv out wanted", job);
  int fallbacks = 0;
  for (int point = 1;; point += IS_SANITIZED ? 2 * step + 1 : step) {
    const Outcome outcome =
        shell("rm -rf out; %s='%s %d' GPUNOISE_PRETEND_GPU=20 gpunoise-faulty --json %s 2>said",
              variable, kind, point, job);
    const char *said = (const char *)read_file("said").data;
    if (!strstr(said, "struck"))
      break;
    expect(outcome.status == 0, "%s %d: %s", kind, point, said);
    assert_string_equal(shell("grep -v struck said").out, plain.err);
    succeed("diff -r out wanted");
    fallbacks += strstr(outcome.out, "the GPU failed") != NULL;
  }
  expect(fallbacks > 1, "%s: the CPU took over %d times", kind, fallbacks);
}

#define ONE_TILE_JOB                                                                               \
  "--threads 1 --size 64 --pack 1,0,0 --as still --reaction-diffusion start=still steps=99 --as "  \
  "flat "                                                                                          \
  "--noise --blur 1 --equalize --blend add with=flat --normalize -o out/a.png -o out/a.dds"

TEST(the_cpu_finishes_after_any_rejected_shader) {
  expect_cpu_to_finish(ONE_TILE_JOB, "GPUNOISE_DRIVER", "reject", 1);
}

TEST(the_cpu_finishes_after_a_reset) {
  expect_cpu_to_finish(ONE_TILE_JOB, "GPUNOISE_DRIVER", "reset", 9);
}

TEST(the_cpu_finishes_when_the_gpu_has_no_memory) {
  expect_cpu_to_finish(ONE_TILE_JOB, "GPUNOISE_FAULT", "gl", 5);
}

TEST(the_cpu_finishes_every_job_of_a_batch_after_a_reset) {
  expect_cpu_to_finish("--threads 2 --size 40 --seeds 1..60 -o out/{seed}.png", "GPUNOISE_DRIVER",
                       "reset", 7);
}

TEST(a_fault_of_the_job_itself_is_reported_once) {
  succeed("gpunoise -s 192 --math 1 -o 1.npy; cp 1.npy 2.npy; cp 1.npy 3.npy; mkdir -p out/2.png");
  const Outcome outcome =
      shell("GPUNOISE_PRETEND_GPU=2 gpunoise-faulty --json --threads 1 --work-tile 32 --seeds 1..3 "
            "-i {seed}.npy --blur 1 -o out/{seed}.png");
  assert_int_equal(outcome.status, 1);
  expect_contains(outcome.err, "1 of 3 jobs failed");
  assert_string_equal(shell("echo '%s' | grep -c 'out/2.png'", outcome.err).out, "1\n");
  expect_contains(strstr(outcome.out, "out/3.png"), "\"backend\":\"gpu\"");
}

// ---- Compiling ahead ----

// A shader that is compiled only when it is needed would stall a job that has left the CPU.
TEST(every_program_is_compiled_before_the_first_pass) {
  const char *const jobs[] = {"--normalize --erode --equalize --lightmap",
                              "--reaction-diffusion steps=40", "--fluid 2",
                              "--shape star --scatter 3 --blur 2"};
  for (int i = 0; i < LENGTH(jobs); i++)
    assert_string_equal(
        shell("GPUNOISE_DRIVER='order 1' gpunoise-faulty --stage compute -s 96 %s -o a.png 2>&1 | "
              "grep -x 'shader\\|pass' | uniq",
              jobs[i])
            .out,
        "shader\npass\n");
}

// Only hardware takes large pictures through a pixel buffer. The second is smaller than the buffer.
TEST(large_uploads_give_the_pixels_of_the_cpu) {
  succeed(
      "gpunoise -s 900x700 --ramp terrain -o 1.png; gpunoise -s 700x500 --noise white -o 2.png");
  const char *job = "--seeds 1,2 -i {seed}.png --blur 1";
  succeed("gpunoise --backend cpu %s -o wanted/{seed}.r32; GPUNOISE_PRETEND_GPU=posing "
          "gpunoise-faulty --backend gpu %s -o out/{seed}.r32; diff -r wanted out",
          job, job);
}

// ---- Dividing a job that has GLSL ----

#define MIXED_JOB                                                                                  \
  "-q -s 96 --noise cellular --normalize --as h -o out/h.png --shape star --scatter 3 --blend "    \
  "add "                                                                                           \
  "with=h --blur 1 "                                                                               \
  "-o out/s.dds --preview height=h samples=1 --as view -o out/p.png --blend mix with=h "           \
  "--equalize -o out/q.png --use h --ao -o out/ao.png"

TEST(the_cpu_does_what_it_can_beside_a_software_renderer) {
  const char *stages = "| awk '{ sub(/ by [0-9x]+/, \"\"); print $3, $5 }'";
  const char *divided = succeed("gpunoise --explain " MIXED_JOB " %s", stages);
  expect_contains(divided, "preview gpu");
  if (!strstr(succeed("gpunoise --info --json"), "\"software\":false"))
    for (const char *const *stage =
             (const char *const[]){"sites", "scatter", "bc4", "horizon", NULL};
         *stage; stage++) {
      expect_contains(divided, text("%s cpu", *stage));
      assert_null(strstr(divided, text("%s gpu", *stage)));
    }
  const char *const layouts[] = {"", "--no-seamless", "--slices 2", "--region 8,8,64x64"};
  for (int i = 0; i < LENGTH(layouts); i++)
    succeed("rm -rf out wanted; gpunoise --json --backend gpu %s " MIXED_JOB
            " | %s >1; mv out wanted; "
            "gpunoise --json %s " MIXED_JOB " | %s >2; diff -r out wanted; cmp 1 2",
            layouts[i], without_times, layouts[i], without_times);
}

TEST(a_job_with_glsl_survives_a_fault_of_the_gpu) {
  succeed("gpunoise --stage compute " MIXED_JOB " && mv out wanted");
  const char *const faults[] = {"reject 1", "reject 5", "reset 3"};
  for (int i = 0; i < LENGTH(faults); i++)
    assert_string_equal(succeed("rm -rf out; GPUNOISE_PRETEND_GPU=posing GPUNOISE_DRIVER='%s' "
                                "gpunoise-faulty " MIXED_JOB " 2>&1; diff -r out wanted",
                                faults[i]),
                        "struck\n");
}

TEST(a_job_with_glsl_fails_if_the_gpu_cannot_be_opened_again) {
  const Outcome outcome = shell("GPUNOISE_PRETEND_GPU=posing GPUNOISE_DRIVER='lose 3' "
                                "timeout 100 gpunoise-faulty " MIXED_JOB);
  assert_int_equal(outcome.status, 1);
  expect_contains(outcome.err, "the GPU is gone");
  succeed("test ! -e out/p.png");
}
