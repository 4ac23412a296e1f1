// Chooses the device for a job. With "auto", small jobs stay on the CPU and never load a driver.
// Large jobs start on the CPU too, while another thread opens the GPU, and move once it is ready.
#include "os/path.h"
#include "run/internal.h"
#include "schedule/estimate.h"

// The time that the GPU must save to be worth opening. Opening takes about 0.15 s, and allocating
// and closing 0.1 s more. Once it is open, a job that needs new programs must save half of this.
#define OPENING_MS 250.0
#define COMPILING_MS 1500.0 // The time to compile a recipe's programs with an empty cache.

// The time that the GPU must save on the rest of a job, for the job to restart there.
#define RESTARTING_MS 60.0

const char *reason_text(Reason reason) {
  static const char *const texts[] = {[REASON_ASKED] = "it was asked for",
                                      [REASON_ONLY_GLSL] = "a step has only GLSL",
                                      [REASON_LIGHT] = "the CPU will finish first",
                                      [REASON_NO_GPU] = "there is no hardware GPU",
                                      [REASON_NOT_READY] = "the GPU is not ready yet",
                                      [REASON_HEAVY] = "the GPU will finish first",
                                      [REASON_ONLY_FIT] = "the job fits only there"};
  return texts[reason];
}

static Estimate estimate(const Run *run) {
  Estimate time = schedule_estimate(run->schedule, run_section_count(run));
  // The costs were measured with AVX2.
  time.cpu_ms *= run->device.vector == VECTOR_SCALAR     ? 6
                 : run->device.vector == VECTOR_BASELINE ? 2
                                                         : 1;
  return time;
}

// The time that the GPU saves on this job and the later jobs, which are assumed to be similar. Jobs
// with reports count the earlier jobs too, so that they all choose the same device.
static double gpu_saving(const Run *run, Estimate time) {
  const int64_t jobs =
      (run->graph->reports ? run->machine.jobs_before : 0) + 1 + run->machine.jobs_after;
  return (time.cpu_ms - time.gpu_ms) * (double)jobs;
}

static bool schedule_on(Engine *engine, Run *run, BackendChoice backend, Reason reason,
                        Error *error) {
  Machine machine = run->machine;
  machine.backend = backend;
  run->reason = reason;
  schedule_free(run->schedule);
  if (!engine_choose(engine, &machine, &run->device, error))
    return false;
  if (!schedule_graph(run->graph, &run->device.limits, run->schedule, error))
    return false;
  return !run->device.gpu ||
         engine->gpu.functions->prepare(&engine->gpu, run->schedule, &run->has_new_programs, error);
}

// ---- The GPU in the background ----

static bool gpu_is_open(Engine *engine) {
  if (engine->opener.done)
    engine_await_opener(engine);
  return engine->gpu.functions && !engine->gpu.info->software;
}

// Compiling takes seconds in all if the driver's cache is empty, and competes with the CPU's
// rendering. So it gets all the threads only if the saving is large. If the CPU finishes first, the
// programs compiled so far stay in the cache for the next command.
static bool programs_are_ready(Engine *engine, double saving_ms) {
  const int threads = pool_threads(engine->pool);
  return engine->gpu.functions->compile(
      &engine->gpu, saving_ms > COMPILING_MS ? threads : (int)divide_up(threads, 4));
}

// Schedules the run on the open GPU, and returns REASON_HEAVY if it should run there now. If only
// its programs are missing, this starts compiling them and returns REASON_NOT_READY.
static Reason try_gpu(Engine *engine, Run *run) {
  const bool fits = schedule_on(engine, run, BACKEND_GPU, REASON_HEAVY, &(Error){0});
  const double saving = fits ? gpu_saving(run, estimate(run)) : 0;
  if (saving <= (run->has_new_programs ? OPENING_MS / 2 : 0)) {
    engine->gpu.functions->drop_prepared(&engine->gpu);
    return REASON_LIGHT;
  }
  return programs_are_ready(engine, saving) ? REASON_HEAVY : REASON_NOT_READY;
}

void choice_poll(Engine *engine, Run *run) {
  if (!run->may_hand_over || run->stopped)
    return;
  if (!gpu_is_open(engine)) {
    if (engine->no_hardware)
      run->reason = REASON_NO_GPU;
    return;
  }
  const Estimate time = estimate(run);
  if (!programs_are_ready(engine, gpu_saving(run, time)))
    return;
  Schedule schedule = {0};
  Run trial = {run->graph, &schedule, run->machine, .share = run->share};
  const Reason reason = try_gpu(engine, &trial);
  schedule_free(&schedule);
  if (reason == REASON_NOT_READY)
    return;
  run->may_hand_over = false;
  if (reason == REASON_HEAVY && (1 - run->progress) * time.cpu_ms - time.gpu_ms > RESTARTING_MS)
    run->stopped = run->hands_over = true;
  else
    run->reason = REASON_LIGHT;
}

bool choice_hand_over(Engine *engine, Run *run, Error *error) {
  return schedule_on(engine, run, BACKEND_GPU, REASON_HEAVY, error);
}

// ---- Choosing ----

// Whether the run must finish on the device where it starts. A reported mean differs between
// devices in its last digit, so timing must not decide the device. Bytes that went into a pipe
// cannot be written again. A window will need the GPU anyway.
static bool must_not_hand_over(const Run *run) {
  for (const Output *output = run->graph->outputs; output; output = output->next)
    if (output->sink == SINK_WINDOW || path_is_stream(output->path))
      return true;
  return run->graph->reports || run->machine.decides_at_once;
}

static bool choose_without_hand_over(Engine *engine, Run *run, Error *error) {
  if (!engine_open_hardware(engine)) {
    run->reason = REASON_NO_GPU;
    return true;
  }
  if (schedule_on(engine, run, BACKEND_GPU, REASON_HEAVY, error))
    return true;
  engine->gpu.functions->drop_prepared(&engine->gpu);
  return schedule_on(engine, run, BACKEND_CPU, REASON_ONLY_FIT, error);
}

static bool choose_automatically(Engine *engine, Run *run, Error *error) {
  const bool is_open = !run->graph->reports && !run->machine.decides_at_once && gpu_is_open(engine);
  const Reason verdict = is_open ? try_gpu(engine, run) : REASON_NOT_READY;
  if (verdict == REASON_HEAVY)
    return true;
  // The devices have different limits. If neither can take the job, the CPU's error is reported.
  if (!schedule_on(engine, run, BACKEND_CPU, REASON_LIGHT, error))
    return error->status == STATUS_USAGE && engine_open_hardware(engine) &&
           schedule_on(engine, run, BACKEND_GPU, REASON_ONLY_FIT, &(Error){0});
  const Estimate time = estimate(run);
  if (verdict == REASON_LIGHT || (!is_open && gpu_saving(run, time) < OPENING_MS))
    return true;
  if (!engine_may_have_hardware(engine)) {
    run->reason = REASON_NO_GPU;
    return true;
  }
  if (must_not_hand_over(run))
    return choose_without_hand_over(engine, run, error);
  if (!is_open && !engine->opener.started)
    engine_start_opener(engine);
  run->reason = REASON_NOT_READY;
  run->may_hand_over = time.cpu_ms - time.gpu_ms > RESTARTING_MS;
  return true;
}

bool run_choose(Engine *engine, Run *run, Error *error) {
  const Machine *machine = &run->machine;
  if (run->graph->gpu_only)
    return schedule_on(engine, run, BACKEND_GPU, REASON_ONLY_GLSL, error);
  if (machine->backend != BACKEND_AUTO || machine_names_gpu(machine))
    return schedule_on(engine, run, (BackendChoice)machine->backend, REASON_ASKED, error);
  return choose_automatically(engine, run, error);
}
