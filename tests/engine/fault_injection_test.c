// Fails each allocation, write, rename, link, thread and OpenGL check of a command in turn. It must
// end with a message or with the right files, and never with a damaged one. The sanitized build
// finds leaks.
#include "support.h"

// A job's files must be all unchanged or all complete. Each job of a batch is judged separately.
static void expect_whole_files(const char *fault, bool failed) {
  const Outcome check = failed && strstr(fault, "--batch")
                            ? try_script("list_damaged_files")
                            : shell("diff -r out %s", failed ? "earlier" : "sound");
  expect(check.status == 0 && !check.out[0], "%s damaged %s", fault, check.out);
}

// Fails every `stride`th call of that kind in turn, or each call in a long run. Returns how many of
// the faults ended the command.
static int strike_each(const char *kind, int stride, const char *words, const char *message) {
  const char *report = run_script("prepare_folders %s", words);
  stride = is_long_run() ? 1 : IS_SANITIZED ? 2 * stride - 1 : stride;
  int fatal = 0;
  for (int call = 1;; call += stride) {
    const char *fault = text("GPUNOISE_FAULT='%s %d' gpunoise-faulty %s", kind, call, words);
    const Outcome outcome = shell("rm -rf out; cp -r earlier out; %s", fault);
    if (!strstr(outcome.err, "struck\n"))
      return fatal;
    const bool clear = outcome.status == 1 && strstr(outcome.err, "gpunoise: ") &&
                       strcasestr(outcome.err, message);
    expect((clear || outcome.status == 0) && !strstr(outcome.err, "Sanitizer"),
           "%s exited with %d: %s", fault, outcome.status, outcome.err);
    expect(clear || strcmp(outcome.out, report) == 0, "%s reported %s", fault, outcome.out);
    expect_whole_files(fault, clear);
    fatal += clear;
  }
}

#define CPU_JOB                                                                                    \
  "--backend cpu --threads 3 --size 600x500 --octaves 1 --blur 1 --equalize -o out/a.png -o "      \
  "out/a.exr -o out/a.tga flip=1 --depfile out/d"

TEST(allocations_fail_cleanly) {
  run_words("--size 8 -o in.png -o in.npy");
  write_text("r.recipe", "-i in.png --as a -i in.npy --blend add with=a --ramp fire");
  write_text("b.batch", "--recipe r.recipe -o out/1.csv\n--seeds 1,2 -s 8 -o out/s{seed}.npy\n");
  assert_true(strike_each("memory", 1, CPU_JOB, "memory") > 40);
  assert_true(strike_each("memory", 2, "--backend cpu --batch b.batch --depfile out/d", "memory") >
              40);
  assert_true(strike_each("memory", 1, "--backend cpu --size 8 --json --stats", "memory") > 20);
}

TEST(writes_and_renames_fail_cleanly) {
  assert_true(strike_each("write", 1, CPU_JOB, "Input/output error") > 8);
  assert_true(strike_each("rename", 1, CPU_JOB, "Input/output error") >= 8);
  const char *tiles = "--backend cpu --threads 3 --size 30 --tiles 6x3 -o out/{x}{y}.jpg";
  assert_true(strike_each("rename", 3, tiles, "Input/output error") >= (IS_SANITIZED ? 6 : 12));
}

// Only the thread that cleans up after a signal is needed.
TEST(a_job_succeeds_when_worker_threads_cannot_start) {
  assert_int_equal(strike_each("thread", 1, CPU_JOB, "cannot start a thread"), 1);
}

TEST(opengl_calls_fail_cleanly) {
  write_text("glow.fs", sample("two-passes.fs"));
  const char *job = "--context egl --device 0 --stage compute --size 8 --nbody 4 steps=1 "
                    "save=out/b.npy --shader glow.fs --equalize --fluid 1 -o out/a.png";
  assert_true(strike_each("gl", 5, job, "the OpenGL device is out of memory") > 2);
  assert_true(strike_each("memory", 23, job, "memory") > 2);
}

TEST(folders_textures_and_scenes_fail_cleanly) {
  run_words("--size 8 --ramp fire -o art/a.ktx2 codec=astc4x4");
  const char *job = "--backend cpu --each 'art/*' -i '{file}' -o 'out/{name}.ktx2' codec=astc6x6 "
                    "-o out/a.gltf mesh=terrain -o out/b.glb";
  assert_true(strike_each("memory", 3, job, "memory") > 10);
  assert_true(strike_each("write", 1, job, "Input/output error") > 5);
}
