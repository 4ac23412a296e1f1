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

static void end_run(Engine *engine, Run *run) {
  if (!run->failed && run->observer.warned)
    warn_of_non_finite(run);
  files_close(engine, run);
  for (int i = 0; run->results && i < graph_node_count(run->graph); i++)
    raster_free(&run->results[i].array);
  arena_free(&run->arena);
  run->users = 0;
}

void run_drop_user(Engine *engine, Run *run) {
  if (--run->users > 0)
    return;
  run_release_buffers(engine, run);
  Error error;
  if (!run->stopped && run->observer.completed && !run->observer.completed(run, &error))
    run_fail(run, &error);
  if (run->stopped || !run->files) {
    end_run(engine, run);
    return;
  }
  run->users = 1;
  run->commit = (Task){files_commit, run, 1};
  pool_submit(engine->pool, &run->commit);
  Run **end = &engine->committing;
  while (*end)
    end = &(*end)->next_committing;
  *end = run;
}

bool run_end_oldest(Engine *engine) {
  Run *run = engine->committing;
  if (!run)
    return false;
  engine->committing = run->next_committing;
  Error error;
  if (!pool_wait(engine->pool, &run->commit, &error) || !files_report(run, &error))
    run_fail(run, &error);
  end_run(engine, run);
  return true;
}

// A commit waits in the pool's queue behind the ring's bands, so about as many are under way.
void run_end_committed(Engine *engine) {
  int spare = 4 * (pool_threads(engine->pool) - 1);
  for (const Run *run = engine->committing; run; run = run->next_committing)
    spare--;
  while (engine->committing &&
         (spare++ < 0 || pool_is_done(engine->pool, &engine->committing->commit)))
    run_end_oldest(engine);
}

// ---- Sweeps ----

static bool add_files(ActiveSweep *active, const int64_t names[NAME_FIELDS], Error *error) {
  for (int i = 0; i < active->sweep->target_count; i++) {
    const Target *target = &active->sweep->targets[i];
    active->files[i] =
        files_add(active->engine, active->run, target->output, target->file, names, error);
    if (!active->files[i])
      return false;
  }
  return true;
}

ActiveSweep *sweep_begin(Engine *engine, Run *run, const Sweep *sweep, Canvas canvas,
                         const int64_t names[NAME_FIELDS]) {
  Error error;
  ActiveSweep *active = calloc(1, sizeof *active + (size_t)sweep->target_count * sizeof(RunFile *));
  if (!active) {
    (void)fail_memory(&error);
    run_fail(run, &error);
    return NULL;
  }
  *active = (ActiveSweep){engine, run, sweep, canvas, .users = 1, .lock = NEW_LOCK};
  run->users++;
  if (add_files(active, names, &error))
    return active;
  run_fail(run, &error);
  sweep_drop_user(active);
  return NULL;
}

void sweep_drop_user(ActiveSweep *active) {
  if (--active->users > 0)
    return;
  for (int i = 0; i < active->sweep->target_count && active->files[i]; i++) {
    pixels_give_back(active->engine, ON_GL, &active->samples[i]);
    files_count_sealed(active->engine, active->files[i]);
  }
  run_drop_user(active->engine, active->run);
  free(active);
}
