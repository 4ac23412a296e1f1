#include "cli/timing.h"

#include <stdlib.h>

#include "cli/console.h"
#include "os/clock.h"
#include "run/run.h"

enum { MIN_ROUNDS = 3, MAX_ROUNDS = 101 };
#define ENOUGH_MS 400.0  // Rounds are repeated until they total this time.
#define SPIN_UP_MS 500.0 // An idle GPU takes a while to raise its clock.
#define MOMENT_TOLERANCE 1e-6

// What a timed run produces: encoded files; raw samples; nothing, so that pixels stay on the
// device; or raw floats, for comparing backends.
typedef enum { MAKE_FILES, MAKE_SAMPLES, MAKE_NOTHING, MAKE_FLOATS, MODES } Mode;

typedef struct {
  Engine *engine;
  const Machine *machine;
  Graph graphs[MODES]; // The same nodes, with the outputs of each mode.
  Arena arena;
  DeviceChoice device;
  Timing *timing;
  TimeLimit limit;
  double first_ms, first_progress;
  bool has_estimate;
  Error *error;
} Timer;

static void adapt_output(Output *output, Mode mode) {
  if (mode == MAKE_FILES || !sink_takes_pixels(output->sink))
    return;
  Encoding *encoding = &output->encoding;
  if (mode == MAKE_FLOATS || encoding->format->floats)
    encoding->depth = 32;
  encoding->format = &format_raw;
  output->sink = mode == MAKE_NOTHING ? SINK_NONE : SINK_FILE;
}

static bool adapt_outputs(Timer *timer, const Graph *graph, Mode mode) {
  Graph *adapted = &timer->graphs[mode];
  *adapted = *graph;
  for (Output **link = &adapted->outputs; *link; link = &(*link)->next) {
    *link = arena_copy(&timer->arena, *link, sizeof(Output));
    if (!*link)
      return fail_memory(timer->error);
    adapt_output(*link, mode);
  }
  return true;
}

static bool keep_statistics(const Run *run, const Report *report, const Summary *summaries,
                            Error *error) {
  Timing *timing = ((Timer *)run->context)->timing;
  return buffer_append(&timing->statistics, summaries,
                       (size_t)report->reduction->input_count * sizeof(Summary), error);
}

// Estimates the run's duration, and stops a run that is too slow. The speed is measured from the
// first band on, to exclude shader compilation.
static void estimate_duration(Run *run) {
  Timer *timer = run->context;
  if (timer->first_ms == 0) {
    timer->first_ms = clock_ms();
    timer->first_progress = run->progress;
  }
  const double ms = clock_ms() - timer->first_ms, progress = run->progress - timer->first_progress;
  if (timer->has_estimate || ms < SLOW_MS || progress <= 0)
    return;
  timer->has_estimate = true;
  const bool too_slow = ms / progress > timer->limit.max_ms;
  if (timer->limit.name)
    tell_user("%s %s about %.0f s a run", timer->limit.name,
              too_slow ? "is left out: it takes" : "is being timed, at", ms / progress / 1e3);
  timer->timing->abandoned = too_slow;
  if (too_slow)
    run->stopped = true;
}

// If `hash` is not NULL, it receives a hash of the run's output bytes.
static bool time_run(Timer *timer, Mode mode, uint64_t *hash, double *ms) {
  Schedule schedule = {0};
  Run run = {&timer->graphs[mode],
             &schedule,
             *timer->machine,
             hash ? STREAM_HASH : STREAM_NOTHING,
             .observer = {.measured = keep_statistics,
                          .advanced = mode == MAKE_FILES && hash ? estimate_duration : NULL},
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

// The CPU has no readback, so its kernel time is the time for raw samples.
static bool time_rounds(Timer *timer, int min_rounds) {
  Timing *timing = timer->timing;
  const Mode kernels_only = timer->device.gpu ? MAKE_NOTHING : MAKE_SAMPLES;
  double times[MODES][MAX_ROUNDS] = {0};
  const double start = clock_ms();
  int rounds = 0;
  for (; rounds < min_rounds || (rounds < MAX_ROUNDS && clock_ms() - start < ENOUGH_MS); rounds++)
    for (Mode mode = MAKE_FILES; mode <= kernels_only; mode++)
      if (!time_run(timer, mode, NULL, &times[mode][rounds]))
        return false;
  timing->rounds = rounds;
  timing->total_ms = median(times[MAKE_FILES], rounds);
  // A GPU that encodes PNG reads back fewer bytes, so a whole file may be quicker than raw samples.
  const double samples_ms =
      fmin(median(times[MAKE_SAMPLES], rounds), timer->device.gpu ? timing->total_ms : INFINITY);
  timing->kernel_ms = median(times[kernels_only], rounds);
  timing->readback_ms = fmax(0, samples_ms - timing->kernel_ms);
  timing->encode_ms = fmax(0, timing->total_ms - samples_ms);
  return true;
}

// Keeps the GPU busy until its clock is up. The period starts after the first round, because that
// round may compile shaders, during which the clock falls again.
static bool spin_up(Timer *timer) {
  double ms = 0;
  double until = INFINITY;
  while (clock_ms() < until) {
    for (Mode mode = MAKE_FILES; mode <= MAKE_NOTHING; mode++)
      if (!time_run(timer, mode, NULL, &ms))
        return false;
    until = fmin(until, clock_ms() + SPIN_UP_MS);
  }
  return true;
}

// Set-up time is the extra time of the first run, which compiles programs and allocates buffers.
static bool time_all(Timer *timer, const Graph *graph) {
  Timing *timing = timer->timing;
  for (Mode mode = MAKE_FILES; mode < MODES; mode++)
    if (!adapt_outputs(timer, graph, mode))
      return false;
  double first_ms = 0, ms = 0;
  if (!time_run(timer, MAKE_FILES, &timing->bytes, &first_ms))
    return false;
  if (timing->abandoned)
    return true;
  if (timer->device.gpu && !timer->device.gpu->software && !spin_up(timer))
    return false;
  if (!time_rounds(timer, first_ms < SLOW_MS ? MIN_ROUNDS : 1))
    return false;
  timing->setup_ms = fmax(0, first_ms - timing->total_ms);
  return time_run(timer, MAKE_FLOATS, &timing->floats, &ms);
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
