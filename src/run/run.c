// Goes through a schedule. A sweep that measures or keeps is waited for, since later ones take its
// results. Those that write files are only queued.
#include "run/internal.h"

enum { MAX_OPEN_FILES = 192 }; // Within the smallest usual limit of a process, which is 256.

static void queue_canvas(Engine *engine, Run *run, const Sweep *sweep, Canvas canvas,
                         const int64_t names[NAME_FIELDS]) {
  while (engine->open_files + sweep->target_count > MAX_OPEN_FILES && ring_retire_band(engine)) {
  }
  ActiveSweep *active = run->failed ? NULL : sweep_begin(engine, run, sweep, canvas, names);
  if (active)
    ring_queue_sweep(active);
}

// ---- Sweeps that later ones wait for ----

static bool take_kept_buffers(Engine *engine, Run *run, int sweep, Error *error) {
  for (int i = 0; i < run->schedule->kept_count; i++) {
    const Kept *kept = &run->schedule->kept[i];
    if (kept->first_sweep != sweep || kept->adopted)
      continue;
    run->kept[i] = pixels_take(engine, kept_buffer(kept), 0, error);
    if (!run->kept[i])
      return node_blame(kept->node, error);
  }
  return true;
}

static void give_back_kept_buffers(Engine *engine, Run *run, int sweep) {
  for (int i = 0; i < run->schedule->kept_count; i++)
    if (run->schedule->kept[i].last_sweep == sweep)
      pixels_give_back(engine, run->schedule->kept[i].processor, &run->kept[i]);
}

static bool examine(Run *run, const Node *reduction, Error *error) {
  NodeResult *result = &run->results[reduction->index];
  result->measured = true;
  if (!reduction->operation->examine)
    return true;
  Line warning = {0};
  if (!reduction->operation->examine(reduction, result->summaries, &warning, error))
    return false;
  if (warning.text[0] && run->observer.warned)
    run->observer.warned(run, warning.text);
  return true;
}

static void run_and_wait(Engine *engine, Run *run, int index) {
  const Sweep *sweep = &run->schedule->sweeps[index];
  Error error;
  for (int i = 0; sweep->reduction && i < MAX_CHANNELS; i++)
    run->results[sweep->reduction->index].summaries[i] = EMPTY_SUMMARY;
  if (!take_kept_buffers(engine, run, index, &error))
    run_fail(run, &error);
  queue_canvas(engine, run, sweep, sweep->canvas, NULL);
  engine_drain(engine);
  give_back_kept_buffers(engine, run, index);
  if (!run->failed && sweep->reduction && !examine(run, sweep->reduction, &error))
    run_fail(run, &error);
}

// Gives the observer each report from `next` on that is ready, and returns the first that is not.
static const Report *give_reports(Run *run, const Report *next) {
  for (; next && !run->failed; next = next->next) {
    const NodeResult *result = &run->results[next->reduction->index];
    if (!result->measured)
      break;
    Error error;
    if (run->observer.measured &&
        !run->observer.measured(run, result->summaries, next->reduction->input_count, &error))
      run_fail(run, &error);
  }
  return next;
}

// ---- Sweeps that write ----

static void queue_files(Engine *engine, Run *run, const Sweep *sweep) {
  const Picture *picture = &run->schedule->graph->picture;
  Canvas canvas = sweep->canvas;
  for (int64_t section = run->share.first; section < section_count(picture) && !run->failed;
       section += run->share.skip + 1) {
    canvas.region = section_rect(picture, sweep->targets[0].output->region, section);
    for (canvas.slices.first = 0; canvas.slices.first < picture->slices && !run->failed;
         canvas.slices.first += canvas.slices.count) {
      queue_canvas(
          engine, run, sweep, canvas,
          picture_name_values(picture, picture->seed, section, canvas.slices.first).values);
    }
  }
}

// Arrays come last, so that a job which fails leaves none. They go with the first section's shard.
static void write_arrays(Engine *engine, Run *run) {
  for (const Output *output = run->schedule->graph->outputs; output; output = output->next) {
    if (!output->array || run->share.first > 0)
      continue;
    engine_drain(engine);
    Error error;
    if (!run->failed && !array_write(engine, run, output, &error))
      run_fail(run, &error);
  }
}

// ---- The whole ----

static double total_cost(const Run *run) {
  const Schedule *schedule = run->schedule;
  const Picture *picture = &schedule->graph->picture;
  const int64_t sections =
      divide_up(section_count(picture) - run->share.first, run->share.skip + 1);
  double cost = 0;
  for (const Sweep *sweep = schedule->sweeps; sweep < schedule->sweeps + schedule->sweep_count;
       sweep++) {
    const int64_t canvases = sections * (picture->slices / sweep->canvas.slices.count);
    cost += sweep->cost * (sweep->target_count > 0 ? (double)canvases : 1);
  }
  return cost;
}

static bool allocate_results(Run *run, Error *error) {
  const Graph *graph = run->schedule->graph;
  run->results = arena_alloc(&run->arena, (size_t)graph_node_count(graph), sizeof *run->results);
  run->kept = arena_alloc(&run->arena, (size_t)run->schedule->kept_count, sizeof *run->kept);
  run->non_finite = arena_alloc(&run->arena, (size_t)graph->output_count, sizeof *run->non_finite);
  if (!run->results || !run->kept || !run->non_finite)
    return fail_memory(error);
  return true;
}

// The runs that overlap stay within one budget together.
static void claim_memory(Engine *engine, const Schedule *schedule) {
  const int64_t budget = schedule->limits.budget;
  while (engine->bytes_in_use + schedule->bytes > budget && ring_retire_band(engine)) {
  }
  engine->bytes_in_use += schedule->bytes;
  store_set_budget(&engine->store, larger(budget, schedule->bytes));
  if (engine->gl)
    gl_set_texture_budget(engine->gl, larger(budget, schedule->bytes));
}

void run_start(Engine *engine, Run *run) {
  const Schedule *schedule = run->schedule;
  claim_memory(engine, schedule);
  run->users = 1;
  run->cost = total_cost(run);
  Error error;
  if (!allocate_results(run, &error))
    run_fail(run, &error);
  const Report *next_report = schedule->graph->reports;
  for (int i = 0; i < schedule->sweep_count && !run->failed; i++) {
    if (schedule->sweeps[i].target_count > 0) {
      queue_files(engine, run, &schedule->sweeps[i]);
    } else {
      run_and_wait(engine, run, i);
      next_report = give_reports(run, next_report);
    }
  }
  write_arrays(engine, run);
  run_drop_user(engine, run);
}

bool run_to_end(Engine *engine, Run *run, Error *error) {
  run_start(engine, run);
  engine_drain(engine);
  if (run->failed)
    *error = run->error;
  return !run->failed;
}
