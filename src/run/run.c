// Runs a schedule. The engine waits for each sweep that measures or keeps, because later sweeps
// need its results. Sweeps that write files are only queued.
#include <float.h>
#include <limits.h>
#include <string.h>

#include "run/internal.h"

enum { MAX_OPEN_FILES = 192 }; // Below the smallest common limit for a process, which is 256.

// ---- What is kept ----

static bool allocate_kept_buffers(Engine *engine, Run *run, int sweep, Error *error) {
  const Sweep *starting = &run->schedule->sweeps[sweep];
  for (int i = starting->first_kept; i < starting->kept_end; i++) {
    const Kept *kept = &run->schedule->kept[i];
    if (kept->adopted)
      continue;
    run->kept[i] = engine_allocate(engine, kept_buffer(kept), 0, error);
    if (!run->kept[i])
      return node_blame(kept->node, error);
  }
  return true;
}

// Releases the kept buffers whose last reader is this sweep. An output's sweep may run once for
// each file, so its inputs stay until the run ends, except those carried between mipmap levels.
static void release_kept_buffers(Engine *engine, Run *run, int sweep) {
  const Sweep *ended = &run->schedule->sweeps[sweep];
  for (int i = ended->first_ending; i != NONE; i = run->schedule->kept[i].next_ending) {
    const Kept *kept = &run->schedule->kept[i];
    if (kept->carried || ended->target_count == 0 || (ended->keeps_for_next && !kept->outlives_run))
      results_release(engine, kept->processor, &run->kept[i]);
  }
}

// Allocates the buffers that the sweep keeps, and begins it. Returns NULL if the run has stopped.
static ActiveSweep *start_sweep(Engine *engine, Run *run, int index, int64_t section, int64_t slice,
                                const ActiveSweep *before) {
  if (run->stopped)
    return NULL;
  Error error;
  ActiveSweep *active = NULL;
  if (allocate_kept_buffers(engine, run, index, &error))
    active =
        sweep_begin(engine, run, &run->schedule->sweeps[index], section, slice, before, &error);
  if (!active)
    run_fail(run, &error);
  return active;
}

// ---- Sweeps that later ones wait for ----

static bool examine(Run *run, const Node *reduction, Error *error) {
  NodeResult *result = &run->results[reduction->index];
  const bool is_repeated = result->measured; // After a restart.
  result->measured = true;
  if (!reduction->kernel->examine)
    return true;
  Line warning = {0};
  if (!reduction->kernel->examine(reduction, result->summaries, &warning, error))
    return false;
  if (warning.text[0] && !is_repeated && run->observer.warned)
    run->observer.warned(run, warning.text);
  return true;
}

// Examines the recalled reductions before node `end`, so that warnings come in their usual order.
static void examine_recalled(Run *run, int end) {
  for (Error error; run->examined < end && !run->stopped; run->examined++) {
    const Node *node = graph_node(run->graph, run->examined);
    if (run->schedule->fates[node->index] == FATE_RECALLED && node_kind(node) == NODE_REDUCE &&
        !examine(run, node, &error))
      run_fail(run, &error);
  }
}

static void run_and_wait(Engine *engine, Run *run, int index) {
  const Sweep *sweep = &run->schedule->sweeps[index];
  Error error;
  for (int i = 0; sweep->reduction && i < MAX_CHANNELS; i++)
    run->results[sweep->reduction->index].summaries[i] = EMPTY_SUMMARY;
  ActiveSweep *active = start_sweep(engine, run, index, 0, 0, NULL);
  if (active) {
    ring_queue_sweep(active);
    sweep_drop_user(active);
  }
  engine_drain(engine);
  if (!run->stopped && sweep->reduction && !examine(run, sweep->reduction, &error))
    run_fail(run, &error);
  if (!run->stopped)
    results_remember(engine, run, index);
  release_kept_buffers(engine, run, index);
}

// Gives the observer each further report that is ready.
static void give_reports(Run *run) {
  for (; run->next_report && !run->stopped; run->next_report = run->next_report->next) {
    const Node *reduction = run->next_report->reduction;
    const NodeResult *result = &run->results[reduction->index];
    if (!result->measured)
      break;
    Error error;
    if (run->observer.measured &&
        !run->observer.measured(run, run->next_report, result->summaries, &error))
      run_fail(run, &error);
  }
}

// ---- Sweeps that write ----

// Queues one file of each target, with all its mipmap levels. A GPU runs the levels in the order
// queued, while on the CPU each level must finish before the next starts.
static void queue_levels(Engine *engine, Run *run, int index, int64_t section, int64_t slice) {
  const Sweep *sweeps = run->schedule->sweeps;
  while (engine->open_files + sweeps[index].target_count > MAX_OPEN_FILES && ring_advance(engine)) {
  }
  const bool must_drain = (sweeps[index].has_smaller || sweeps[index].keeps_for_next) &&
                          sweeps[index].processor == ON_CPU;
  ActiveSweep *before = NULL;
  do {
    ActiveSweep *active = start_sweep(engine, run, index, section, slice, before);
    if (before)
      sweep_drop_user(before);
    if (!active)
      return;
    ring_queue_sweep(active);
    if (must_drain)
      engine_drain(engine);
    release_kept_buffers(engine, run, index);
    before = active;
  } while (sweeps[index++].has_smaller);
  sweep_drop_user(before);
}

static void queue_files(Engine *engine, Run *run, int index) {
  const Picture *picture = &run->graph->picture;
  const Sweep *sweep = &run->schedule->sweeps[index];
  const int64_t slices = sweep->canvas.slices.count;
  for (int64_t section = run->share.first; section < section_count(picture) && !run->stopped;
       section += run->share.skip + 1)
    for (int64_t slice = 0; slice < output_slices(sweep->targets[0].output) && !run->stopped;
         slice += slices)
      queue_levels(engine, run, index, section, slice);
}

// Only the shard that has the first section writes the arrays.
static void write_arrays(Engine *engine, Run *run) {
  Error error;
  for (const Output *output = run->graph->outputs; output && !run->stopped; output = output->next)
    if (output->sink == SINK_ARRAY && run->share.first == 0 &&
        !files_write_array(engine, run, output, &error))
      run_fail(run, &error);
}

// ---- Entry points ----

// Returns zeroed memory that lasts until the run ends. If there is none, the run fails.
static void *allocate(Run *run, int count, size_t size) {
  void *memory = arena_alloc(&run->arena, (size_t)count, size);
  if (!memory) {
    Error error;
    (void)fail_memory(&error);
    run_fail(run, &error);
  }
  return memory;
}

// Waits until this run fits in the budget together with the runs that are still in flight.
static void claim_memory(Engine *engine, Run *run) {
  const Schedule *schedule = run->schedule;
  const int64_t budget = schedule->limits.budget, bytes = schedule->bytes + schedule->new_bytes;
  while (engine->bytes_in_use + bytes > budget && ring_advance(engine)) {
  }
  run->bytes_claimed = bytes;
  engine->bytes_in_use += bytes;
  for (Processor processor = ON_CPU; processor < PROCESSORS; processor++) {
    const Device device = engine_device(engine, processor, 0);
    if (device.functions)
      device.functions->set_budget(&device,
                                   larger(budget, schedule->bytes + schedule->reused_bytes));
  }
}

// A sweep that writes files is only queued, so it must be awaited if it also remembers results.
static void remember_from_files(Engine *engine, Run *run, int sweep) {
  bool remembers = false;
  const Sweep *queued = &run->schedule->sweeps[sweep];
  for (int i = queued->first_kept; i < queued->kept_end; i++)
    remembers |= run->schedule->kept[i].outlives_run;
  if (remembers)
    engine_drain(engine);
  if (remembers && !run->stopped)
    results_remember(engine, run, sweep);
}

static void queue_sweeps(Engine *engine, Run *run) {
  const Schedule *schedule = run->schedule;
  if (run->device.gpu)
    engine->gpu.functions->compile(&engine->gpu, INT_MAX, &(double){INFINITY});
  run->cost = fmax(run_cost(run), DBL_MIN);
  run->kept = allocate(run, schedule->kept_count, sizeof *run->kept);
  // This comes first. While memory is awaited, an earlier run may fail, and results are then
  // forgotten.
  if (!run->stopped)
    results_recall(engine, run);
  claim_memory(engine, run);
  run->examined = 0;
  for (int i = 0; i < schedule->sweep_count && !run->stopped; i++) {
    const Sweep *sweep = &schedule->sweeps[i];
    if (sweep->target_count == 0) {
      examine_recalled(run, sweep->reduction ? sweep->reduction->index : 0);
      run_and_wait(engine, run, i);
      give_reports(run);
    } else if (sweep->level == 0) {
      examine_recalled(run, graph_node_count(run->graph));
      queue_files(engine, run, i);
      remember_from_files(engine, run, i);
    }
  }
  examine_recalled(run, graph_node_count(run->graph));
  write_arrays(engine, run);
}

void run_start(Engine *engine, Run *run) {
  run->users = 1;
  run->results = allocate(run, graph_node_count(run->graph), sizeof *run->results);
  run->losses = allocate(run, run->graph->output_count, sizeof *run->losses);
  queue_sweeps(engine, run);
  // Later jobs must not overtake a job that is about to start again.
  if (run->stopped)
    engine_drain(engine);
  run_drop_user(engine, run);
}

// The run keeps its results, so that it does not repeat a warning or a report.
static void restart(Engine *engine, Run *run) {
  engine_drain(engine);
  const bool gpu_failed = run->failed;
  Error error;
  const bool chosen = choose_again(engine, run, &error);
  run->users = 1;
  run->progress = 0;
  run->done = 0;
  run->stopped = run->failed = false;
  memset(run->losses, 0, (size_t)run->graph->output_count * sizeof *run->losses);
  if (chosen && run->observer.rechosen)
    run->observer.rechosen(run);
  if (chosen)
    queue_sweeps(engine, run);
  else
    run_fail(run, &error);
  run_drop_user(engine, run);
  engine_drain(engine);
  // If the CPU fails too, the job was at fault.
  if (gpu_failed && run->failed && run->trial.job_class)
    run->trial.job_class->dropped_gpu = 0;
}

bool run_is_over(Engine *engine, Run *run) {
  while (run->restarts && run->users == 0)
    restart(engine, run);
  return run->users == 0;
}

bool run_to_end(Engine *engine, Run *run, Error *error) {
  run_start(engine, run);
  engine_drain(engine);
  if (run_is_over(engine, run) && run->failed)
    *error = run->error;
  return !run->failed;
}
