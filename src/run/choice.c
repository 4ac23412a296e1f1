// Chooses the device for a job. With "auto", work starts on the CPU, and its measured pace says how
// much time is left. If that is long, another thread opens the GPU. A GPU that a probe finds fast
// gets the work once its programs are compiled, and keeps it as long as its own pace is better.
#include "os/clock.h"
#include "run/internal.h"

// The CPU's remaining time that makes a GPU worth opening. A fast machine needs about that long to
// open it, load the programs, allocate the buffers and close it.
#define OPENING_MS 220.0
// Creating the context is about a seventh of that time, so the rest is estimated from it. The
// estimate is limited, because creation alone is slow when the driver has to be read from the disk.
#define REST_OF_OPENING 6.0
#define MOST_OPENING_MS 500.0
// Until this time, threads are starting and memory is being touched for the first time. A pace that
// was measured for this long may still be twice too slow.
#define WARMING_MS 8.0
#define RESTARTING_MS 60.0  // The time that an open GPU must save, for work to move there.
#define LEAST_JOB_MS 0.2    // A GPU takes this long for any job, just to return its result.
#define LEAST_GPU_SPEED 2.0 // Transfers use up any smaller lead over the CPU.

// The time for a recipe's programs to compile, if the driver's cache is empty.
#define COMPILING_MS 2000.0
// The first steps of a job may scale worse than the rest, so before it spends seconds on compiling,
// a pace must have been measured for about this long.
#define SETTLING_MS 300.0
// Compiling may hold up a shorter command for this long, and then for this share of the CPU's time.
#define FIRST_RATION_MS 15.0
#define COMPILING_SHARE 0.1

// A GPU's first work is slow, so it may fall this far behind the CPU's pace before it is dropped,
// and further by a share of the remaining time.
#define TOLERATED_LOSS_MS 150.0
#define TOLERATED_LOSS_SHARE 0.05

const char *reason_text(Reason reason) {
  static const char *const texts[] = {[REASON_ASKED] = "it was asked for",
                                      [REASON_ONLY_GLSL] = "a step has only GLSL",
                                      [REASON_LIGHT] = "the CPU will finish first",
                                      [REASON_REPORTS] = "statistics must not depend on timing",
                                      [REASON_NO_GPU] = "there is no hardware GPU",
                                      [REASON_NOT_READY] = "the GPU is not ready yet",
                                      [REASON_HEAVY] = "the GPU will finish first",
                                      [REASON_GPU_SLOW] = "the GPU proved too slow",
                                      [REASON_GPU_FAILED] = "the GPU failed",
                                      [REASON_ONLY_FIT] = "the job fits only there"};
  return texts[reason];
}

static bool is_automatic(const Machine *machine) {
  return machine->backend == BACKEND_AUTO && !machine_names_gpu(machine);
}

// On a GPU, this also queues the schedule's programs to be compiled.
static bool schedule_on(Engine *engine, Run *run, BackendChoice backend, Reason reason,
                        Error *error) {
  Machine machine = run->machine;
  machine.backend = backend;
  run->reason = reason;
  run->trial.may_fall_back = false; // If no device opens, the job must not start yet again.
  schedule_free(run->schedule);
  if (!engine_choose(engine, &machine, &run->device, error))
    return false;
  Limits cpu = engine_cpu_limits(engine, &machine), *limits = &run->device.limits;
  // The CPU runs its own kernels far faster than a software renderer runs their shaders.
  const bool divides = reason == REASON_ONLY_GLSL && is_automatic(&run->machine) &&
                       (run->device.gpu->software || run->failed);
  run->trial.may_fall_back =
      run->device.gpu && is_automatic(&run->machine) && !divides && reason != REASON_ONLY_FIT;
  cpu.budget = limits->budget;
  limits->divides = divides;
  limits->earlier = results_earlier(engine, &run->device, machine.reuse);
  if (!schedule_graph(run->graph, limits, &cpu, run->schedule, error))
    return false;
  return !run->device.gpu || engine->gpu.functions->prepare(&engine->gpu, run->schedule, error);
}

// ---- Paces ----

static void count_progress(Engine *engine, Run *run) {
  Tally *tally = &run->trial.job_class->tallies[run->device.limits.processor];
  const double now = clock_ms();
  tally->ms += now - engine->experience.counted_ms;
  tally->cost += (run->progress - run->trial.counted_progress) * run->trial.cost;
  engine->experience.counted_ms = now;
  run->trial.counted_progress = run->progress;
}

// The time of the whole job at that device's pace so far; 0 if that is unknown.
static double job_ms(const Run *run, Processor processor) {
  const Tally *tally = &run->trial.job_class->tallies[processor];
  return tally->cost > 0 ? run->trial.cost * tally->ms / tally->cost : 0;
}

// The CPU's time for the rest of the command, whose later jobs are assumed to be like this one. A
// context that has run other commands is assumed to have as much work left as it has done.
static double cpu_ms_left(const Engine *engine, const Run *run) {
  return job_ms(run, ON_CPU) * (1 - run->progress + (double)run->machine.jobs_after) +
         engine->experience.earlier_ms;
}

static void begin_command(Engine *engine) {
  Experience *experience = &engine->experience;
  experience->counted_ms = clock_ms();
  experience->earlier_ms = experience->compiling_ms = 0;
  for (const JobClass *job_class = experience->classes;
       job_class < experience->classes + JOB_CLASSES; job_class++)
    experience->earlier_ms += job_class->tallies[ON_CPU].ms;
  if (engine->gpu.functions)
    engine->gpu.functions->drop_prepared(&engine->gpu);
}

// ---- From the CPU to the GPU ----

// Opens the GPU, a step at each call, if there is enough work left for that. Returns REASON_HEAVY
// once it is open.
static Reason open_gradually(Engine *engine, const Run *run, double left_ms) {
  if (!engine->gpu.functions && !engine->opener.started) {
    const double measured_ms = run->trial.job_class->tallies[ON_CPU].ms;
    if (measured_ms < WARMING_MS || left_ms < OPENING_MS * (1 + WARMING_MS / measured_ms))
      return run->reason;
    if (!engine_may_have_hardware(engine))
      return REASON_NO_GPU;
    engine_start_opener(engine);
  }
  if (engine->opener.started) {
    if (!engine->opener.done)
      return REASON_NOT_READY;
    if (left_ms < fmin(REST_OF_OPENING * engine->opener.ms, MOST_OPENING_MS))
      return REASON_LIGHT;
    engine_await_opener(engine);
    engine->experience.counted_ms = clock_ms();
  }
  return engine->gpu.functions && !engine->gpu.info->software ? REASON_HEAVY : REASON_NO_GPU;
}

// Returns REASON_HEAVY if the probe finds the GPU fast.
static Reason probe_once(Engine *engine, const Run *run) {
  Experience *experience = &engine->experience;
  if (!experience->has_probed) {
    experience->gpu_speed = probe_gpu_speed(engine, &run->device);
    experience->has_probed = true;
    experience->counted_ms = clock_ms();
  }
  return experience->gpu_speed == 0                ? REASON_GPU_FAILED
         : experience->gpu_speed < LEAST_GPU_SPEED ? REASON_GPU_SLOW
                                                   : REASON_HEAVY;
}

// Whether the job fits the GPU. Its programs are then queued to be compiled.
static bool prepare_programs(Engine *engine, Run *run) {
  if (!run->trial.is_prepared) {
    Schedule schedule = {0};
    Run copy = {run->graph, &schedule, run->machine};
    run->trial.is_prepared = schedule_on(engine, &copy, BACKEND_GPU, REASON_HEAVY, &(Error){0});
    run->trial.may_move &= run->trial.is_prepared;
    schedule_free(&schedule);
  }
  return run->trial.is_prepared;
}

// Compiling takes seconds in all if the driver's cache is empty. It competes with the CPU's
// rendering, and part of it holds up this thread. So it is rationed, unless much time is left. If
// the CPU finishes first, the programs compiled so far stay in the cache for the next command.
static bool programs_are_ready(Engine *engine, const Run *run, double left_ms) {
  Experience *experience = &engine->experience;
  const int threads = pool_threads(engine->pool);
  const double measured_ms = run->trial.job_class->tallies[ON_CPU].ms;
  const bool is_long = left_ms > COMPILING_MS * (1 + SETTLING_MS / measured_ms);
  const double ration_ms =
      FIRST_RATION_MS + (is_long ? 0 : COMPILING_SHARE * measured_ms - experience->compiling_ms);
  const double start_ms = clock_ms();
  double budget_ms = ration_ms;
  const bool ready = engine->gpu.functions->compile(
      &engine->gpu, is_long ? threads : (int)divide_up(threads, 4), &budget_ms);
  experience->compiling_ms += ration_ms - budget_ms;
  experience->counted_ms += clock_ms() - start_ms;
  return ready;
}

// Returns REASON_HEAVY if the GPU can take the job at once, and the command would gain by that.
static Reason consider_gpu(Engine *engine, Run *run) {
  const double left_ms = cpu_ms_left(engine, run);
  if (run->trial.job_class->dropped_gpu)
    return run->trial.job_class->dropped_gpu;
  if (job_ms(run, ON_CPU) < LEAST_JOB_MS)
    return run->reason;
  if (run->next_report)
    return left_ms > OPENING_MS ? REASON_REPORTS : run->reason;
  Reason reason = open_gradually(engine, run, left_ms);
  // The probe's own program may need compiling, so a short command leaves it until the others are
  // ready.
  if (reason == REASON_HEAVY && (left_ms > COMPILING_MS || engine->experience.has_probed))
    reason = probe_once(engine, run);
  if (reason != REASON_HEAVY)
    return reason;
  if (left_ms < RESTARTING_MS && job_ms(run, ON_GPU) == 0)
    return REASON_LIGHT;
  if (!prepare_programs(engine, run))
    return REASON_ONLY_FIT;
  return programs_are_ready(engine, run, left_ms) ? probe_once(engine, run) : REASON_NOT_READY;
}

static void move(Run *run) {
  run->trial.moves = true;
  run->stopped = true;
}

// A job that moves starts again, so the GPU must do all of it before the CPU would do the rest.
static void poll_on_cpu(Engine *engine, Run *run) {
  const Reason reason = consider_gpu(engine, run);
  const double saving =
      job_ms(run, ON_CPU) * (1 - run->progress - 1 / fmax(engine->experience.gpu_speed, 1));
  if (reason == REASON_HEAVY && saving > RESTARTING_MS) {
    move(run);
  } else if (reason != REASON_HEAVY && reason != run->reason) {
    run->reason = reason;
    if (run->observer.rechosen)
      run->observer.rechosen(run);
  }
}

// ---- From the GPU to the CPU ----

static void poll_on_gpu(const Engine *engine, Run *run) {
  JobClass *job_class = run->trial.job_class;
  const Tally *gpu = &job_class->tallies[ON_GPU];
  const double cpu_ms = job_ms(run, ON_CPU), loss = gpu->ms - cpu_ms * gpu->cost / run->trial.cost;
  if (loss <= TOLERATED_LOSS_MS + TOLERATED_LOSS_SHARE * cpu_ms_left(engine, run))
    return;
  if (!job_class->dropped_gpu)
    job_class->dropped_gpu = REASON_GPU_SLOW;
  if (run->trial.may_move && (gpu->cost <= 0 || job_ms(run, ON_GPU) * (1 - run->progress) > cpu_ms))
    move(run);
}

// ---- Choosing ----

static void poll_run(Engine *engine, Run *run) {
  if (run->stopped)
    return;
  count_progress(engine, run);
  run->trial.may_move &= run == engine->experience.newest;
  if (!run->trial.may_move && !run->device.gpu)
    return;
  if (run->device.gpu)
    poll_on_gpu(engine, run);
  else
    poll_on_cpu(engine, run);
}

static bool start_on_gpu(Engine *engine, Run *run, Error *error) {
  return schedule_on(engine, run, BACKEND_GPU, REASON_HEAVY, &(Error){0}) ||
         schedule_on(engine, run, BACKEND_CPU, REASON_ONLY_FIT, error);
}

bool choose_again(Engine *engine, Run *run, Error *error) {
  if (run->graph->gpu_only) {
    engine_recover(engine);
    return schedule_on(engine, run, BACKEND_GPU, REASON_ONLY_GLSL, error);
  }
  Trial *trial = &run->trial;
  trial->moves = false;
  trial->counted_progress = 0;
  engine->experience.counted_ms = clock_ms();
  if (!run->device.gpu)
    return start_on_gpu(engine, run, error);
  if (run->failed)
    trial->job_class->dropped_gpu = REASON_GPU_FAILED;
  trial->may_move = false;
  return schedule_on(engine, run, BACKEND_CPU, trial->job_class->dropped_gpu, error);
}

static bool choose_automatically(Engine *engine, Run *run, Error *error) {
  // The devices have different limits. If neither can take the job, the CPU's error is reported.
  if (!schedule_on(engine, run, BACKEND_CPU, REASON_LIGHT, error))
    return error->status == STATUS_USAGE && engine_open_hardware(engine) &&
           schedule_on(engine, run, BACKEND_GPU, REASON_ONLY_FIT, &(Error){0});
  const double cost = fmax(run_cost(run), 1);
  run->trial = (Trial){&engine->experience.classes[smaller(ilogb(cost), JOB_CLASSES - 1)], cost,
                       .may_move = true};
  run->poll = poll_run;
  run->reason = consider_gpu(engine, run);
  return run->reason == REASON_HEAVY ? start_on_gpu(engine, run, error) : true;
}

bool run_choose(Engine *engine, Run *run, Error *error) {
  const Machine *machine = &run->machine;
  run->next_report = run->graph->reports;
  engine->experience.newest = run;
  if (machine->jobs_before == 0)
    begin_command(engine);
  if (run->graph->gpu_only)
    return schedule_on(engine, run, BACKEND_GPU, REASON_ONLY_GLSL, error);
  if (!is_automatic(machine))
    return schedule_on(engine, run, (BackendChoice)machine->backend, REASON_ASKED, error);
  return choose_automatically(engine, run, error);
}
