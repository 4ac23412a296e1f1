// Several contexts at once, on the CPU, so that ThreadSanitizer can watch.
#include "gpunoise.h"
#include "support.h"

#undef fail
#include "os/thread.h"

enum { CONTEXTS = 4, ROUNDS = 3 };

static const char words[] = "--backend cpu --json -i in.tif --blur 2 --normalize --stats --ramp "
                            "fire -o a.png -o a.tif -o a.dds -o a.exr";

typedef struct {
  Bytes input, wanted;
  int matches;
} Job;

static void *run_rounds(void *argument) {
  Job *job = argument;
  gpunoise_context *context = gpunoise_create(&(gpunoise_options){.threads = 3});
  for (int round = 0; round < ROUNDS; round++) {
    if (gpunoise_set_input(context, "in.tif", job->input.data, job->input.size) != GPUNOISE_OK ||
        gpunoise_run(context, words) != GPUNOISE_OK)
      break;
    const gpunoise_output *output = gpunoise_find_output(context, "a.dds");
    job->matches += output->size == job->wanted.size &&
                    memcmp(output->data, job->wanted.data, output->size) == 0;
  }
  gpunoise_destroy(context);
  return NULL;
}

TEST(four_contexts_at_once_each_give_the_bytes_of_the_command) {
  Job jobs[CONTEXTS];
  Thread threads[CONTEXTS];
  for (int i = 0; i < CONTEXTS; i++) {
    succeed("gpunoise --backend cpu -s 200 --seed %d -o in.tif; gpunoise %s", i, words);
    jobs[i] = (Job){read_file("in.tif"), read_file("a.dds")};
  }
  for (int i = 0; i < CONTEXTS; i++)
    assert_true(thread_start(&threads[i], run_rounds, &jobs[i], &(Error){0}));
  for (int i = 0; i < CONTEXTS; i++)
    thread_join(threads[i]);
  for (int i = 0; i < CONTEXTS; i++)
    assert_int_equal(jobs[i].matches, ROUNDS);
}

static _Atomic bool has_started;
static gpunoise_status status;

static int note_start(void *user, double fraction) {
  (void)user;
  if (fraction > 0)
    has_started = true;
  return 0;
}

static void *run_long_job(void *context) {
  status =
      gpunoise_run(context, "--backend cpu -s 64 --reaction-diffusion steps=1000000000 -o a.png");
  has_started = true;
  return NULL;
}

TEST(another_thread_cancels_a_run) {
  gpunoise_context *context = gpunoise_create(&(gpunoise_options){.progress = note_start});
  Thread thread;
  assert_true(thread_start(&thread, run_long_job, context, &(Error){0}));
  while (!has_started)
    succeed("sleep 0.01");
  gpunoise_cancel(context);
  thread_join(thread);
  assert_int_equal(status, GPUNOISE_CANCELLED);
  gpunoise_destroy(context);
}
