#include "cli/timing.h"

#include <stdlib.h>

#include "cli/console.h"
#include "os/clock.h"
#include "run/run.h"

enum { FEWEST_ROUNDS = 3, MOST_ROUNDS = 101 };
#define ENOUGH_MS 400.0  // Rounds go on until they add up to this.
#define SPIN_UP_MS 500.0 // An idle GPU takes a while to raise its clock.
#define MOMENT_TOLERANCE 1e-6

// What is asked of the outputs.
typedef enum { ASK_FILES, ASK_SAMPLES, ASK_NOTHING, ASK_FLOATS, ASKS } Ask;

typedef struct {
  Engine *engine;
  const Machine *machine;
  Graph graphs[ASKS]; // The same nodes, with other outputs.
  Arena arena;
  DeviceChoice device;
  Timing *timing;
  TimeLimit limit;
  double first_ms, first_progress;
  bool judged;
  Error *error;
} Timer;

static void vary_output(Output *output, Ask ask) {
  if (ask == ASK_FILES || output->array)
    return;
  Encoding *encoding = &output->encoding;
  if (ask == ASK_FLOATS || encoding->format->floats)
    encoding->depth = 32;
  encoding->format = &format_raw;
  output->sink = ask == ASK_NOTHING ? SINK_NONE : SINK_FILE;
}

static bool vary_outputs(Timer *timer, const Graph *graph, Ask ask) {
  Graph *varied = &timer->graphs[ask];
  *varied = *graph;
  for (Output **link = &varied->outputs; *link; link = &(*link)->next) {
    *link = arena_copy(&timer->arena, *link, sizeof(Output));
    if (!*link)
      return fail_memory(timer->error);
    vary_output(*link, ask);
  }
  return true;
}

static bool keep_statistics(const Run *run, const Summary *summaries, int count, Error *error) {
  Timing *timing = ((Timer *)run->context)->timing;
  return buffer_append(&timing->statistics, summaries, (size_t)count * sizeof(Summary), error);
}

// The pace is taken from the first band on, so that compiling does not count.
static void watch_pace(Run *run) {
  Timer *timer = run->context;
  if (timer->first_ms == 0) {
    timer->first_ms = clock_ms();
    timer->first_progress = run->progress;
  }
  const double ms = clock_ms() - timer->first_ms, progress = run->progress - timer->first_progress;
  if (timer->judged || ms < SLOW_MS || progress <= 0)
    return;
  timer->judged = true;
  const bool too_slow = ms / progress > timer->limit.most_ms;
  if (timer->limit.name)
    tell_user("%s %s about %.0f s a run", timer->limit.name,
              too_slow ? "is left out: it takes" : "is being timed, at", ms / progress / 1e3);
  timer->timing->given_up = too_slow;
  if (too_slow)
    run->stopped = true;
}

// With `hash`, the run's bytes are summed into that.
static bool time_run(Timer *timer, Ask ask, uint64_t *hash, double *ms) {
  Schedule schedule = {0};
  Run run = {&timer->graphs[ask],
             &schedule,
             *timer->machine,
             hash ? STREAM_HASH : STREAM_NOTHING,
             .observer = {.measured = keep_statistics,
                          .advanced = ask == ASK_FILES && hash ? watch_pace : NULL},
             .context = timer};
  timer->timing->statistics.size = 0;
  const double start = clock_ms();
  bool done = run_choose(timer->engine, &run, timer->error);
  timer->device = run.device;
  if (done)
    done = run_to_end(timer->engine, &run, timer->error);
  *ms = clock_ms() - start;
  schedule_free(&schedule);
  if (hash)
    *hash = run.hash;
  return done;
}

static int compare_doubles(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *values, int count) {
  qsort(values, (size_t)count, sizeof(double), compare_doubles);
  return (values[count / 2] + values[(count - 1) / 2]) / 2;
}

// The CPU reads nothing back, so asking it for nothing would save no time.
static bool time_rounds(Timer *timer, int fewest) {
  Timing *timing = timer->timing;
  const Ask least = timer->device.gpu ? ASK_NOTHING : ASK_SAMPLES;
  double times[ASKS][MOST_ROUNDS] = {0};
  const double start = clock_ms();
  int rounds = 0;
  for (; rounds < fewest || (rounds < MOST_ROUNDS && clock_ms() - start < ENOUGH_MS); rounds++)
    for (Ask ask = ASK_FILES; ask <= least; ask++)
      if (!time_run(timer, ask, NULL, &times[ask][rounds]))
        return false;
  timing->rounds = rounds;
  timing->total_ms = median(times[ASK_FILES], rounds);
  // A device that encodes has fewer bytes to send, and may be done before its samples would arrive.
  const double samples_ms =
      fmin(median(times[ASK_SAMPLES], rounds), timer->device.gpu ? timing->total_ms : INFINITY);
  timing->kernel_ms = median(times[least], rounds);
  timing->readback_ms = fmax(0, samples_ms - timing->kernel_ms);
  timing->encode_ms = fmax(0, timing->total_ms - samples_ms);
  return true;
}

// The first round may compile, and the GPU's clock falls again meanwhile.
static bool spin_up(Timer *timer) {
  double ms = 0;
  double until = INFINITY;
  while (clock_ms() < until) {
    for (Ask ask = ASK_FILES; ask <= ASK_NOTHING; ask++)
      if (!time_run(timer, ask, NULL, &ms))
        return false;
    until = fmin(until, clock_ms() + SPIN_UP_MS);
  }
  return true;
}

// The first run warms up, and what it takes beyond a later one is set-up: programs and buffers.
static bool time_all(Timer *timer, const Graph *graph) {
  Timing *timing = timer->timing;
  for (Ask ask = ASK_FILES; ask < ASKS; ask++)
    if (!vary_outputs(timer, graph, ask))
      return false;
  double first_ms = 0, ms = 0;
  if (!time_run(timer, ASK_FILES, &timing->bytes, &first_ms))
    return false;
  if (timing->given_up)
    return true;
  if (timer->device.gpu && !timer->device.gpu->software && !spin_up(timer))
    return false;
  if (!time_rounds(timer, first_ms < SLOW_MS ? FEWEST_ROUNDS : 1))
    return false;
  timing->setup_ms = fmax(0, first_ms - timing->total_ms);
  return time_run(timer, ASK_FLOATS, &timing->floats, &ms);
}

bool time_graph(Engine *engine, const Machine *machine, const Graph *graph, TimeLimit limit,
                Timing *timing, Error *error) {
  Timer timer = {engine, machine, .timing = timing, .limit = limit, .error = error};
  const bool timed = time_all(&timer, graph);
  arena_free(&timer.arena);
  return timed;
}

static bool is_close(double a, double b, double spread) {
  return !(fabs(a - b) > MOMENT_TOLERANCE * fmax(fmax(1, spread), fabs(a)));
}

bool timings_agree(const Timing *a, const Timing *b) {
  for (size_t i = 0; i < a->statistics.size / sizeof(Summary); i++) {
    const Summary *x = (const Summary *)a->statistics.data + i;
    const Summary *y = (const Summary *)b->statistics.data + i;
    const double spread = sqrt(x->squares / x->count);
    if (x->min != y->min || x->max != y->max || !is_close(x->mean, y->mean, spread) ||
        !is_close(spread, sqrt(y->squares / y->count), spread))
      return false;
  }
  return a->floats == b->floats && a->bytes == b->bytes;
}
