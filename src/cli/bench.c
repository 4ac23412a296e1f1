#include "cli/bench.h"

#include <inttypes.h>

#include "cli/console.h"
#include "cli/timing.h"
#include "device/gl/open.h"
#include "os/clock.h"
#include "plan/step.h"

enum { SMALLEST_SIDE = 64, LARGEST_SIDE = 8192 };

// A backend is skipped if one run would take over TOO_SLOW_MS, and also over TOO_SLOW_FACTOR times
// as long as the fastest backend so far.
#define TOO_SLOW_MS 5000.0
#define TOO_SLOW_FACTOR 4.0

enum { SCALAR, TUNED, FRAGMENT, COMPUTE, CONTENDERS };
static const char *const contender_names[CONTENDERS] = {"CPU scalar", "CPU tuned", "GL fragment",
                                                        "GL compute"};

typedef struct {
  Machine machine;
  const char *name;
  bool available;
  double open_ms; // The time that its OpenGL context took to open.
} Contender;

// One line of the table.
typedef struct {
  const Contender *contender;
  DeviceChoice device;
  Timing timing;
  double speedup;
  bool identical;
} Row;

typedef struct {
  Engine *engine;
  const Command *command;
  FILE *to;
  Contender contenders[CONTENDERS];
  bool all_identical;
  double best_ms; // The fastest total so far at this size.
} Bench;

static void add_rounded(cJSON *object, const char *name, double value) {
  cJSON_AddNumberToObject(object, name, round(value * 1e4) / 1e4);
}

static bool print_row(const Bench *bench, const Graph *graph, const Row *row, Error *error) {
  const Timing *timing = &row->timing;
  const DeviceChoice *device = &row->device;
  const double setup_ms = timing->setup_ms + row->contender->open_ms;
  const Picture *picture = &graph->picture;
  const Rect area = graph->outputs ? picture->region : size_rect(picture->size);
  const double rate =
      (double)area.width * (double)area.height * (double)picture->slices / timing->total_ms / 1e3;
  if (!bench->command->settings.json) {
    Line size = {0};
    line_add(&size, "%" PRId64 "x%" PRId64, area.width, area.height);
    fprintf(bench->to, "%11s  %-12s %9.2f %10.3f %9.3f %9.3f %10.3f %9.1f %8.2fx  %s\n", size.text,
            row->contender->name, setup_ms, timing->kernel_ms, timing->readback_ms,
            timing->encode_ms, timing->total_ms, rate, row->speedup, row->identical ? "yes" : "NO");
    return true;
  }
  cJSON *object = json_new_object();
  cJSON_AddStringToObject(object, "backend",
                          row->contender < &bench->contenders[FRAGMENT] ? "cpu" : "gpu");
  cJSON_AddStringToObject(object, "stage", device_stage(device));
  cJSON_AddStringToObject(object, "renderer", device_renderer(device).text);
  cJSON_AddBoolToObject(object, "software", device->gpu && device->gpu->software);
  cJSON_AddNumberToObject(object, "threads", device->limits.threads);
  cJSON_AddNumberToObject(object, "width", (double)area.width);
  cJSON_AddNumberToObject(object, "height", (double)area.height);
  add_rounded(object, "setup_ms", setup_ms);
  add_rounded(object, "kernel_ms", timing->kernel_ms);
  add_rounded(object, "readback_ms", timing->readback_ms);
  add_rounded(object, "encode_ms", timing->encode_ms);
  add_rounded(object, "total_ms", timing->total_ms);
  add_rounded(object, "mpixels_per_s", rate);
  add_rounded(object, "speedup", row->speedup);
  cJSON_AddNumberToObject(object, "rounds", timing->rounds);
  cJSON_AddBoolToObject(object, "identical", row->identical);
  return print_json(bench->to, object, error);
}

static bool has_contenders(const Bench *bench) {
  bool any = false;
  for (int i = 0; i < CONTENDERS; i++)
    any |= bench->contenders[i].available;
  return any;
}

// `first` is the baseline for the speed-up and the pixel comparison. It may be `row` itself.
static bool run_row(Bench *bench, Contender *contender, const Graph *graph, Row *row,
                    const Row *first, Error *error) {
  row->contender = contender;
  if (!engine_choose(bench->engine, &contender->machine, &row->device, error))
    return false;
  // The scalar row has nothing to compare with, but the tuned row is sure to be far faster.
  const double best_ms = contender == &bench->contenders[SCALAR] ? 0 : bench->best_ms;
  const TimeLimit limit = {fmax(TOO_SLOW_MS, TOO_SLOW_FACTOR * best_ms),
                           bench->command->settings.quiet ? NULL : contender->name};
  if (!time_graph(bench->engine, &contender->machine, graph, limit, &row->timing, error))
    return false;
  // Drop a slow backend from a series of sizes, since the next size takes four times as long.
  contender->available = !row->timing.abandoned && row->timing.total_ms < SLOW_MS / 2;
  if (row->timing.abandoned)
    return true;
  bench->best_ms = fmin(bench->best_ms, row->timing.total_ms);
  row->speedup = first->timing.total_ms / row->timing.total_ms;
  row->identical = timings_agree(&first->timing, &row->timing);
  bench->all_identical &= row->identical || graph->gpu_only;
  if (!print_row(bench, graph, row, error))
    return false;
  fflush(bench->to);
  return true;
}

static bool time_backends(Bench *bench, const Plan *plan, Error *error) {
  if (!plan_check_inputs(plan, error))
    return false;
  if (!has_contenders(bench))
    return fail(error, "the job needs OpenGL, and there is none");
  Row rows[CONTENDERS] = {0};
  const Row *first = NULL;
  bool good = true;
  bench->best_ms = INFINITY;
  for (int i = 0; good && i < CONTENDERS; i++) {
    if (!bench->contenders[i].available)
      continue;
    if (!first || first->timing.abandoned)
      first = &rows[i];
    good = run_row(bench, &bench->contenders[i], &plan->graph, &rows[i], first, error);
  }
  for (int i = 0; i < CONTENDERS; i++)
    buffer_free(&rows[i].timing.statistics);
  return good;
}

static bool time_sizes(Bench *bench, Error *error) {
  Job job = bench->command->job;
  for (int64_t side = SMALLEST_SIDE; side <= LARGEST_SIDE; side *= 2) {
    job.picture.size = (Size){side, side};
    Plan *plan = plan_job(&job, job.picture.seed, (InputGate){0}, error);
    const bool timed = plan ? time_backends(bench, plan, error) : false;
    plan_free(plan);
    if (!timed)
      return false;
    if (!has_contenders(bench))
      break;
  }
  return true;
}

// Whether the command gives a size, or anything that depends on one.
static bool has_size(const Job *job) {
  const Picture *picture = &job->picture;
  bool sized = picture->size.width > 0 || !rect_is_empty(picture->region) ||
               section_count(picture) > 1 || picture->slices > 1;
  for (int i = 0; i < job->step_count; i++)
    sized |= count_step_inputs(&job->steps[i]) > 0;
  return sized;
}

// --backend, --stage and --vector select the contenders. The tuned CPU always runs, as a baseline.
static bool is_wanted(const Machine *machine, int contender) {
  if (contender == SCALAR)
    return machine->vector == 0;
  return contender == TUNED ||
         (machine->backend != BACKEND_CPU &&
          machine->shader_kind != (contender == FRAGMENT ? SHADER_COMPUTE : SHADER_FRAGMENT));
}

static Machine contender_machine(Machine machine, int contender, bool needs_gl) {
  machine.backend = contender >= FRAGMENT ? BACKEND_GPU : BACKEND_CPU;
  machine.shader_kind = contender == COMPUTE ? SHADER_COMPUTE : SHADER_FRAGMENT;
  if (contender == SCALAR) {
    machine.threads = 1;
    machine.vector = 1 + VECTOR_SCALAR;
  }
  if (needs_gl && contender == TUNED) { // The job has no native kernels, so llvmpipe runs its GLSL.
    machine.backend = BACKEND_GPU;
    machine.context = CONTEXT_AUTO;
    machine.device = gl_software_device();
  }
  return machine;
}

// A missing OpenGL contender is an error only if the settings asked for it.
static bool is_required(const Machine *machine, int contender) {
  return contender < FRAGMENT ||
         (machine->backend == BACKEND_GPU &&
          (contender == FRAGMENT || machine->shader_kind == SHADER_COMPUTE));
}

static bool find_contenders(Bench *bench, bool needs_gl, Error *error) {
  const Settings *settings = &bench->command->settings;
  double context_ms = 0;
  for (int i = 0; i < CONTENDERS; i++) {
    if (!is_wanted(&settings->machine, i) ||
        (needs_gl && i < FRAGMENT && (i == SCALAR || gl_software_device() == ANY_DEVICE)))
      continue;
    Contender *contender = &bench->contenders[i];
    contender->machine = contender_machine(settings->machine, i, needs_gl);
    contender->name = needs_gl && i == TUNED ? "CPU llvmpipe" : contender_names[i];
    DeviceChoice device;
    const double start = clock_ms();
    contender->available = engine_choose(bench->engine, &contender->machine, &device, error);
    if (i >= FRAGMENT && context_ms == 0)
      context_ms = clock_ms() - start;
    contender->open_ms = context_ms;
    if (!contender->available && is_required(&settings->machine, i))
      return false;
    if (!contender->available && !settings->quiet)
      tell_user("%s is left out: %s", contender_names[i], error->message);
    if (contender->available && !settings->json)
      fprintf(bench->to, "%-12s %s\n", contender->name, describe_device(&device).text);
  }
  return true;
}

bool run_bench(Engine *engine, const Command *command, const Plan *plan, FILE *to, Error *error) {
  Bench bench = {.engine = engine, .command = command, .to = to, .all_identical = true};
  if (!find_contenders(&bench, plan->graph.gpu_only != NULL, error))
    return false;
  if (!command->settings.json)
    fprintf(to,
            "\nMedians in ms. Readback and encode are what each adds to the time before it.\n\n"
            "%11s  %-12s %9s %10s %9s %9s %10s %9s %9s  %s\n",
            "size", "backend", "set-up", "kernels", "readback", "encode", "total", "Mpixel/s",
            "speed-up", "identical");
  fflush(to);
  if (has_size(&command->job) ? !time_backends(&bench, plan, error) : !time_sizes(&bench, error))
    return false;
  return bench.all_identical ? true : fail(error, "the backends gave different pixels");
}
