#include "cli/bench.h"

#include <inttypes.h>
#include <stdlib.h>

#include "cli/report.h"
#include "os/clock.h"

enum { FEWEST_ROUNDS = 3, MOST_ROUNDS = 101, SMALLEST_SIDE = 64, LARGEST_SIDE = 8192 };
#define ENOUGH_MS 400.0  // Rounds go on until they add up to this.
#define SLOW_MS 2000.0   // A run this long is steady enough to be timed once.
#define SPIN_UP_MS 500.0 // An idle GPU takes a while to raise its clock.
#define MOMENT_TOLERANCE 1e-6

enum { SCALAR, TUNED, FRAGMENT, COMPUTE, CONTENDERS };
static const char *const contender_names[CONTENDERS] = {"CPU scalar", "CPU tuned", "GL fragment",
                                                        "GL compute"};

typedef struct {
  Machine machine;
  const char *name;
  bool available;
  double open_ms; // Making its context.
} Contender;

typedef struct {
  double setup_ms, kernel_ms, readback_ms, encode_ms, total_ms;
  int rounds;
  uint64_t floats, bytes; // Checksums.
  bool identical;
} Timing;

typedef struct {
  Engine *engine;
  const Command *command;
  FILE *to;
  Contender contenders[CONTENDERS];
  bool all_identical;
} Bench;

static int compare_doubles(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *values, int count) {
  qsort(values, (size_t)count, sizeof(double), compare_doubles);
  return (values[count / 2] + values[(count - 1) / 2]) / 2;
}

static bool time_run(Engine *engine, Run *run, RunMode mode, double *ms, Error *error) {
  *run = (Run){.graph = run->graph, .device = run->device, .mode = mode};
  const double start = clock_ms();
  const bool good = engine_run(engine, run, error);
  *ms = clock_ms() - start;
  return good;
}

// The first run warms up, and what it takes beyond a later one is set-up: programs and buffers.
static bool time_job(Engine *engine, Run *run, Timing *timing, Error *error) {
  double first_ms = 0, staged_ms = 0;
  if (!time_run(engine, run, RUN_BYTES, &first_ms, error))
    return false;
  timing->bytes = run->checksum;
  for (const double until = clock_ms() + SPIN_UP_MS;
       run->device.gl && !run->device.gl->software && clock_ms() < until;)
    if (!time_run(engine, run, RUN_STAGES, &staged_ms, error))
      return false;

  double kernels[MOST_ROUNDS], readbacks[MOST_ROUNDS], encodes[MOST_ROUNDS], totals[MOST_ROUNDS];
  const double start = clock_ms();
  const int fewest = first_ms < SLOW_MS ? FEWEST_ROUNDS : 1;
  int n = 0;
  for (; n < fewest || (n < MOST_ROUNDS && clock_ms() - start < ENOUGH_MS); n++) {
    if (!time_run(engine, run, RUN_ENCODE, &totals[n], error))
      return false;
    encodes[n] = run->encode_ms / run->device.threads;
    if (!time_run(engine, run, RUN_STAGES, &staged_ms, error))
      return false;
    readbacks[n] = run->readback_ms;
    kernels[n] = staged_ms - run->readback_ms;
  }
  timing->rounds = n;
  timing->kernel_ms = median(kernels, n);
  timing->readback_ms = median(readbacks, n);
  timing->encode_ms = median(encodes, n);
  timing->total_ms = median(totals, n);
  timing->setup_ms += fmax(0, first_ms - timing->total_ms);

  const bool good = time_run(engine, run, RUN_FLOATS, &first_ms, error);
  timing->floats = run->checksum;
  return good;
}

static bool is_close(double a, double b) {
  return !(fabs(a - b) > MOMENT_TOLERANCE * fmax(1, fabs(a)));
}

static bool same_measurements(const Measurement *a, const Measurement *b) {
  for (; a && b; a = a->next, b = b->next)
    for (int i = 0; !a->gathered && !a->skipped && i < a->image.channels; i++) {
      const Summary *x = &a->summaries[i], *y = &b->summaries[i];
      if (x->min != y->min || x->max != y->max || !is_close(x->mean, y->mean) ||
          !is_close(sqrt(x->squares / x->count), sqrt(y->squares / y->count)))
        return false;
    }
  return true;
}

static void add_rounded(cJSON *object, const char *name, double value) {
  cJSON_AddNumberToObject(object, name, round(value * 1e4) / 1e4);
}

static bool print_row(const Bench *bench, int contender, const Run *run, const Timing *timing,
                      double speedup, Error *error) {
  const Picture *picture = &run->graph->picture;
  const Rect area = run->graph->outputs ? picture->region : picture_rect(picture);
  const double rate =
      (double)area.width * (double)area.height * (double)picture->slices / timing->total_ms / 1e3;
  if (!bench->command->settings.json) {
    Line size = {0};
    line_add(&size, "%" PRId64 "x%" PRId64, area.width, area.height);
    fprintf(bench->to, "%11s  %-12s %9.2f %10.3f %9.3f %9.3f %10.3f %9.1f %8.2fx  %s\n", size.text,
            bench->contenders[contender].name, timing->setup_ms, timing->kernel_ms,
            timing->readback_ms, timing->encode_ms, timing->total_ms, rate, speedup,
            timing->identical ? "yes" : "NO");
    return true;
  }
  cJSON *object = new_report();
  cJSON_AddStringToObject(object, "backend", contender < FRAGMENT ? "cpu" : "gpu");
  cJSON_AddStringToObject(object, "stage", device_stage(&run->device));
  cJSON_AddStringToObject(object, "renderer", device_renderer(&run->device).text);
  cJSON_AddBoolToObject(object, "software", run->device.gl && run->device.gl->software);
  cJSON_AddNumberToObject(object, "threads", run->device.threads);
  cJSON_AddNumberToObject(object, "width", (double)area.width);
  cJSON_AddNumberToObject(object, "height", (double)area.height);
  add_rounded(object, "setup_ms", timing->setup_ms);
  add_rounded(object, "kernel_ms", timing->kernel_ms);
  add_rounded(object, "readback_ms", timing->readback_ms);
  add_rounded(object, "encode_ms", timing->encode_ms);
  add_rounded(object, "total_ms", timing->total_ms);
  add_rounded(object, "mpixels_per_s", rate);
  add_rounded(object, "speedup", speedup);
  cJSON_AddNumberToObject(object, "rounds", timing->rounds);
  cJSON_AddBoolToObject(object, "identical", timing->identical);
  return print_json(bench->to, object, error);
}

// A sweep drops a contender once a simulation is slow on it, or the larger sizes would take days.
static bool simulates(const Graph *graph) {
  const Measurement *measurement = graph->measurements;
  while (measurement && !measurement->simulates)
    measurement = measurement->next;
  return measurement != NULL;
}

static bool has_contenders(const Bench *bench) {
  bool any = false;
  for (int i = 0; i < CONTENDERS; i++)
    any |= bench->contenders[i].available;
  return any;
}

// The first contender runs `reference`, and the others are compared with it.
static bool race(Bench *bench, Graph *reference, Graph *graph, Error *error) {
  Timing first = {0};
  for (int i = 0; i < CONTENDERS; i++) {
    Contender *contender = &bench->contenders[i];
    if (!contender->available)
      continue;
    Run run = {.graph = first.rounds ? graph : reference};
    Timing timing = {.setup_ms = contender->open_ms};
    if (!engine_choose(bench->engine, &contender->machine, &run.device, error) ||
        !time_job(bench->engine, &run, &timing, error))
      return false;
    if (!first.rounds)
      first = timing;
    timing.identical = timing.floats == first.floats && timing.bytes == first.bytes &&
                       same_measurements(reference->measurements, run.graph->measurements);
    bench->all_identical &= timing.identical || graph->needs_gl;
    if (!print_row(bench, i, &run, &timing, first.total_ms / timing.total_ms, error))
      return false;
    fflush(bench->to);
    contender->available = timing.total_ms < SLOW_MS || !simulates(graph);
  }
  return first.rounds || fail(error, "the job needs OpenGL, and there is none");
}

static bool race_job(Bench *bench, const Job *job, Error *error) {
  Graph reference = {0}, graph = {0};
  const bool good = plan_job(job, &reference, error) && plan_job(job, &graph, error) &&
                    race(bench, &reference, &graph, error);
  graph_free(&graph);
  graph_free(&reference);
  return good;
}

// --backend, --stage and --vector narrow the field. The CPU always runs, as the measure of the
// others.
static bool is_wanted(const Machine *machine, int contender) {
  if (contender == SCALAR)
    return machine->vector == 0;
  return contender == TUNED ||
         (machine->backend != BACKEND_CPU &&
          machine->stage != (contender == FRAGMENT ? STAGE_COMPUTE : STAGE_FRAGMENT));
}

// Finds which contenders this machine has. Missing OpenGL is an error only if it was asked for.
static bool enrol(Bench *bench, bool needs_gl, Error *error) {
  const Settings *settings = &bench->command->settings;
  double context_ms = 0;
  for (int i = 0; i < CONTENDERS; i++) {
    if (!is_wanted(&settings->machine, i) ||
        (needs_gl && i < FRAGMENT && (i == SCALAR || gl_software_device() == ANY_DEVICE)))
      continue;
    Contender *contender = &bench->contenders[i];
    Machine *machine = &contender->machine;
    *machine = settings->machine;
    machine->backend = i >= FRAGMENT ? BACKEND_GPU : BACKEND_CPU;
    machine->stage = i == COMPUTE ? STAGE_COMPUTE : STAGE_FRAGMENT;
    if (i == SCALAR) {
      machine->threads = 1;
      machine->vector = 1 + VECTOR_SCALAR;
    }
    if (needs_gl && i == TUNED) { // With no native kernel, the CPU runs the GLSL.
      machine->backend = BACKEND_GPU;
      machine->context = CONTEXT_AUTO;
      machine->device = gl_software_device();
    }
    contender->name = needs_gl && i == TUNED ? "CPU llvmpipe" : contender_names[i];
    Device device;
    const double start = clock_ms();
    contender->available = engine_choose(bench->engine, machine, &device, error);
    if (i >= FRAGMENT && context_ms == 0)
      context_ms = clock_ms() - start;
    contender->open_ms = context_ms;
    if (!contender->available &&
        (i < FRAGMENT || (settings->machine.backend == BACKEND_GPU &&
                          (i == FRAGMENT || settings->machine.stage == STAGE_COMPUTE))))
      return false;
    if (!contender->available && !settings->quiet)
      fprintf(stderr, "gpunoise: %s is left out: %s\n", contender_names[i], error->message);
    if (contender->available && !settings->json)
      fprintf(bench->to, "%-12s %s\n", contender->name, describe_device(&device).text);
  }
  return true;
}

bool run_bench(Engine *engine, const Command *command, FILE *to, Error *error) {
  Bench bench = {.engine = engine, .command = command, .to = to, .all_identical = true};
  Graph rehearsal;
  const bool enrolled =
      rehearse_job(&command->job, &rehearsal, error) && enrol(&bench, rehearsal.needs_gl, error);
  graph_free(&rehearsal);
  if (!enrolled)
    return false;
  if (!command->settings.json)
    fprintf(to,
            "\nMedians in ms. The stages overlap in the total, which leaves out set-up.\n\n"
            "%11s  %-12s %9s %10s %9s %9s %10s %9s %9s  %s\n",
            "size", "backend", "set-up", "kernels", "readback", "encode", "total", "Mpixel/s",
            "speed-up", "identical");
  Job job = command->job;
  bool sweep = job.picture.size.width == 0 && rect_is_empty(job.picture.region) &&
               tile_count(&job.picture) == 1 && job.picture.slices <= 1;
  for (int i = 0; i < job.step_count; i++)
    sweep &= !job.steps[i].step->find_size;
  for (int64_t side = SMALLEST_SIDE; side <= (sweep ? LARGEST_SIDE : SMALLEST_SIDE); side *= 2) {
    if (sweep)
      job.picture.size = (Size){side, side};
    if (!race_job(&bench, &job, error))
      return false;
    if (!has_contenders(&bench))
      break;
  }
  return bench.all_identical || fail(error, "the backends gave different pixels");
}
