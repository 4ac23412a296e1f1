// An active sweep lasts while its bands are in the ring, so it has a reference count.
#include <stdlib.h>

#include "run/internal.h"

static bool begin_sinks(ActiveSweep *active, Error *error) {
  for (int i = 0; i < active->sweep->target_count; i++) {
    const Sink *sink = &sinks[active->sweep->targets[i].sink];
    if (sink->begin && !sink->begin(active, i, error))
      return false;
  }
  return true;
}

ActiveSweep *sweep_begin(Engine *engine, Run *run, const Sweep *sweep, int64_t section,
                         int64_t slice, const ActiveSweep *before, Error *error) {
  ActiveSweep *active = calloc(1, sizeof *active + (size_t)sweep->target_count * sizeof(RunFile *));
  if (!active) {
    (void)fail_memory(error);
    return NULL;
  }
  *active = (ActiveSweep){engine,  run,        sweep,           sweep->canvas,
                          section, .users = 1, .first = active, .lock = NEW_LOCK};
  run->users++;
  if (sweep->target_count > 0) {
    active->canvas.region = sweep_section(run->schedule, sweep, section);
    active->canvas.slices.first = slice;
  }
  if (before) {
    active->first = before->first;
    active->first->users++;
    active->rows_before = before->rows_before + canvas_height(&before->canvas);
  }
  if (before || begin_sinks(active, error))
    return active;
  sweep_drop_user(active);
  return NULL;
}

void sweep_release_samples(ActiveSweep *active) {
  for (int i = 0; i < active->sweep->target_count; i++)
    engine_release(active->engine, active->sweep->processor, &active->samples[i]);
}

static void free_sweep(ActiveSweep *active) {
  sweep_release_samples(active);
  for (int i = 0; i < active->sweep->target_count; i++)
    if (active->files[i])
      files_count_sealed(active->engine, active->files[i]);
  run_drop_user(active->engine, active->run);
  free(active);
}

void sweep_drop_user(ActiveSweep *active) {
  if (--active->users > 0)
    return;
  ActiveSweep *first = active->first;
  const bool is_first = first == active;
  free_sweep(active);
  if (!is_first && --first->users == 0)
    free_sweep(first);
}
