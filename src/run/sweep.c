// A run and its sweeps outlive the call that starts them, since their bands are still in the ring.
// Each counts its users, and the last one to leave ends it.
#include <inttypes.h>
#include <stdlib.h>

#include "run/internal.h"

// ---- Runs ----

void run_fail(Run *run, const Error *error) {
  if (!run->failed)
    run->error = *error;
  run->stopped = run->failed = true;
}

static void warn_of_non_finite(const Run *run) {
  for (const Output *output = run->graph->outputs; output; output = output->next) {
    const int64_t count = run->non_finite[output->index];
    if (count == 0)
      continue;
    Line warning = {0};
    line_add(&warning, "%s: %" PRId64 " pixel%s with NaN or infinity, written as 0 or clamped",
             output->path, count, count > 1 ? "s" : "");
    run->observer.warned(run, warning.text);
  }
}

void run_release_buffers(Engine *engine, Run *run) {
  const Schedule *schedule = run->schedule;
  for (int i = 0; run->kept && i < schedule->kept_count; i++)
    pixels_give_back(engine, schedule->kept[i].processor, &run->kept[i]);
  run->kept = NULL;
  engine->bytes_in_use -= run->bytes_claimed;
  run->bytes_claimed = 0;
}

void run_drop_user(Engine *engine, Run *run) {
  if (--run->users > 0)
    return;
  if (!run->failed && run->observer.warned)
    warn_of_non_finite(run);
  run_release_buffers(engine, run);
  for (int i = 0; run->results && i < graph_node_count(run->graph); i++)
    raster_free(&run->results[i].array);
  arena_free(&run->arena);
}

// ---- Sweeps ----

ActiveSweep *sweep_begin(Engine *engine, Run *run, const Sweep *sweep, Canvas canvas,
                         const int64_t names[NAME_FIELDS]) {
  Error error;
  ActiveSweep *active = calloc(1, sizeof *active + (size_t)sweep->target_count * sizeof(OpenFile));
  if (!active) {
    (void)fail_memory(&error);
    run_fail(run, &error);
    return NULL;
  }
  *active = (ActiveSweep){engine, run, sweep, canvas, .users = 1, .lock = NEW_LOCK};
  run->users++;
  engine->open_files += sweep->target_count;
  if (files_name(active, names, &error))
    return active;
  run_fail(run, &error);
  sweep_drop_user(active);
  return NULL;
}

static void end_sweep(ActiveSweep *active) {
  files_close(active);
  active->engine->open_files -= active->sweep->target_count;
  run_drop_user(active->engine, active->run);
  free(active);
}

void sweep_drop_user(ActiveSweep *active) {
  if (--active->users > 0)
    return;
  Engine *engine = active->engine;
  for (int i = 0; i < active->sweep->target_count; i++)
    pixels_give_back(engine, ON_GL, &active->samples[i]);
  if (active->run->stopped || active->sweep->target_count == 0) {
    end_sweep(active);
    return;
  }
  active->run->canvases_committed++;
  active->commit = (Task){files_commit, active, 1};
  pool_submit(engine->pool, &active->commit);
  ActiveSweep **end = &engine->committing;
  while (*end)
    end = &(*end)->next;
  *end = active;
}

bool sweep_end_oldest(Engine *engine) {
  ActiveSweep *active = engine->committing;
  if (!active)
    return false;
  engine->committing = active->next;
  Error error;
  if (!pool_wait(engine->pool, &active->commit, &error))
    run_fail(active->run, &error);
  if (!files_report(active, &error))
    run_fail(active->run, &error);
  end_sweep(active);
  return true;
}

// A commit waits in the pool's queue behind the ring's bands, so about as many are under way.
void sweep_end_committed(Engine *engine) {
  int spare = 4 * (pool_threads(engine->pool) - 1);
  for (const ActiveSweep *active = engine->committing; active; active = active->next)
    spare--;
  while (engine->committing &&
         (spare++ < 0 || pool_is_done(engine->pool, &engine->committing->commit)))
    sweep_end_oldest(engine);
}
