// A context that has remembered results gives what a fresh context gives.
#include "gpunoise.h"
#include "support.h"

#include "chains.h"

typedef struct {
  gpunoise_context *context;
  char said[1 << 14];   // Its reports and warnings.
  char reused[1 << 12]; // What -v says of remembered results.
} Host;

static void on_message(void *user, gpunoise_message kind, const char *message) {
  Host *host = user;
  if (kind != GPUNOISE_DETAIL)
    snprintf(host->said + strlen(host->said), sizeof host->said - strlen(host->said), "%s\n",
             message);
  else if (strstr(message, "reused"))
    snprintf(host->reused, sizeof host->reused, "%s", message);
}

static Host *open_host(int64_t memory) {
  Host *host = scratch(sizeof *host);
  host->context = gpunoise_create(&(gpunoise_options){
      .message = on_message, .user = host, .memory = memory, .allow_glfw = host_is_windows});
  assert_int_equal(gpunoise_allow_folder(host->context, ".", GPUNOISE_READ), GPUNOISE_OK);
  return host;
}

static gpunoise_status run(Host *host, const char *words) {
  host->said[0] = host->reused[0] = 0;
  return gpunoise_run(host->context, text("-v %s", words));
}

// The fresh run is on the CPU, whatever the rerun's settings.
static void expect_as_fresh(Host *host, const char *settings, const char *words) {
  Host *fresh = open_host(0);
  const gpunoise_status status = run(host, text("%s %s", settings, words));
  expect(status == run(fresh, text("--backend cpu %s", words)), "%s: %s", words,
         gpunoise_error(host->context));
  assert_string_equal(gpunoise_error(host->context), gpunoise_error(fresh->context));
  assert_string_equal(host->said, fresh->said);
  const gpunoise_output *wanted = NULL;
  for (size_t i = 0; (wanted = gpunoise_output_at(fresh->context, i)); i++) {
    const gpunoise_output *found = gpunoise_output_at(host->context, i);
    expect(found && found->size == wanted->size &&
               memcmp(found->data, wanted->data, found->size) == 0,
           "%s differs after %s %s, which %s", wanted->name, settings, words, host->reused);
  }
  gpunoise_destroy(fresh->context);
}

// ---- Random edits ----

enum { STEPS = 5 };

static const char *any_step(Random *random) {
  static const char *const start = "--size 320x256 --noise --as a --noise --as b --invert";
  if (below(random, 3) == 0)
    return ANY(random, "--erode 0.3", "--equalize", "--normalize",
               "--blur 9 --math sin(9*v)*pow(v,1.7)", "--blend add with=photo");
  return add_any_steps(random, start, 1) + strlen(start);
}

static const char *any_layout(Random *random) {
  return ANY(random, "", "", "", "--no-seamless", "--slices 2", "--tiles 2x1",
             "--region -9,5,200x300", "--seed 2");
}

static const char *any_output(Random *random) {
  return ANY(random, "-o {x}.r32", "-o {x}.r32", "-o {x}.dds",
             "-o {x}.r16 --use b -o b{x}.r32 flip=1");
}

static void write_any_input(Random *random) {
  run_words("--size 320x256 --seed %d --ramp terrain -o in.png -o photo.png", below(random, 3));
}

TEST(reruns_equal_fresh_runs_after_random_edits) {
  const uint32_t start = first_chain(), count = chain_count() / 5;
  uint32_t reuses = 0;
  for (uint32_t seed = start; seed < start + count; seed++, end_test(NULL)) {
    Random random = random_start(seed, 7);
    // The small budget cannot hold everything.
    const char *settings = seed % 5 == 4 ? backends[1 + seed / 5 % 2]
                           : seed % 2    ? "--backend cpu --memory 16M"
                                         : "--backend cpu";
    const char *steps[STEPS], *layout = any_layout(&random), *output = any_output(&random);
    write_any_input(&random);
    for (int i = 0; i < STEPS; i++)
      steps[i] = any_step(&random);
    Host *host = open_host(0);
    for (int edit = 0; edit < 6; edit++) {
      expect_as_fresh(host, settings,
                      text("--size 320x256 %s -i in.png --blur 20 --as photo --noise cellular "
                           "--normalize --as a "
                           "--noise warp=1 --blend mix with=photo --channel g --as b --blend add "
                           "with=a %s %s %s %s %s %s",
                           layout, steps[0], steps[1], steps[2], steps[3], steps[4], output));
      reuses += host->reused[0] != 0;
      const int choice = below(&random, STEPS + 3);
      if (choice < STEPS)
        steps[choice] = any_step(&random);
      else if (choice == STEPS)
        write_any_input(&random);
      else if (choice == STEPS + 1)
        layout = any_layout(&random);
      else
        output = any_output(&random);
    }
    gpunoise_destroy(host->context);
  }
  expect(reuses >= count, "only %u reruns reused anything", reuses);
}

// ---- What is reused ----

#define TERRAIN "--size 192 --noise fractal=ridged --math '30 * v' --erode height=0.3 --as land "

QUICK_TEST(a_rerun_reuses_erosion_and_repeats_its_warning) {
  Host *host = open_host(0);
  for (int sun = 10; sun < 40; sun += 10) {
    expect_as_fresh(host, "--backend cpu", text(TERRAIN "--math land.flow+%d -o a.r32", sun));
    expect_contains(host->said, "the heights span");
    assert_int_equal(strstr(host->reused, "--erode") != NULL, sun > 10);
  }
  run(host, "--backend cpu --vector scalar " TERRAIN "-o a.r32");
  assert_string_equal(host->reused, "");
  gpunoise_destroy(host->context);
}

TEST(an_input_is_known_by_its_samples) {
  Host *host = open_host(0);
  for (int edit = 0; edit < 3; edit++) {
    succeed("gpunoise -s 192 --math '%s' -o a.png depth=16",
            edit < 2 ? "v" : "x + y < 0.006 ? 0 : v");
    expect_as_fresh(host, "--backend cpu", "-i a.png --erode -o a.r32");
    assert_int_equal(host->reused[0] != 0, edit == 1);
  }
  gpunoise_destroy(host->context);
}

TEST(sweeps_and_seeds_reuse_what_their_jobs_share) {
  const char *count = "gpunoise -v %s 2>&1 | grep -c 'reused.*--e[rq]'";
  assert_string_equal(shell(count, TERRAIN "--sweep n 1 2 3 4 --math 'v + {n}' -o {n}.r32").out,
                      "3\n");
  succeed("gpunoise -q " TERRAIN
          "--math 'v + 4' -o - format=r32 | cmp - 4.r32; gpunoise -s 192 -o a.png");
  // Only the second job finds that the sort does not depend on the seed.
  assert_string_equal(
      shell(
          count,
          "--seeds 1..5 -i a.png --equalize --as land --noise --blend add with=land -o s{seed}.r32")
          .out,
      "3\n");
  assert_string_equal(shell(count, TERRAIN "--seeds 1..3 -o t{seed}.r32").out, "0\n");
}

// The budget makes the last job wait for the third, whose failure drops what the GPU remembers.
TEST(a_failed_job_does_not_spoil_what_the_next_one_reuses) {
  skip_on_windows();
  write_text(
      "jobs",
      "--noise cellular --normalize -o 1.r32\n--noise cellular --normalize --invert -o 2.r32\n"
      "--octaves 1 --format r32 -o /dev/full\n--noise cellular --normalize --math v*v -o 4.r32\n");
  expect_contains(shell("gpunoise -s 768 --backend gpu --memory 16M --batch jobs").err,
                  "1 of 4 jobs failed");
  succeed("gpunoise -s 768 --noise cellular --normalize --math v*v -o - format=r32 | cmp - 4.r32");
}
