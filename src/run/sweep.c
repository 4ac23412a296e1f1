// A run and its sweeps outlive the call that starts them, since their bands are still in the ring.
// Each counts its users, and the last one to leave ends it.
#include <inttypes.h>
#include <stdlib.h>

#include "run/internal.h"

// ---- Runs ----

void run_fail(Run *run, const Error *error) {
  if (!run->failed)
    run->error = *error;
  run->failed = true;
}

static void warn_of_non_finite(const Run *run) {
  for (const Output *output = run->schedule->graph->outputs; output; output = output->next) {
    const int64_t count = run->non_finite[output->index];
    if (count == 0)
      continue;
    Line warning = {0};
    line_add(&warning, "%s: %" PRId64 " pixel%s with NaN or infinity, written as 0 or clamped",
             output->path, count, count > 1 ? "s" : "");
    run->observer.warned(run, warning.text);
  }
}

void run_drop_user(Engine *engine, Run *run) {
  if (--run->users > 0)
    return;
  const Schedule *schedule = run->schedule;
  if (!run->failed && run->observer.warned)
    warn_of_non_finite(run);
  for (int i = 0; run->kept && i < schedule->kept_count; i++)
    pixels_give_back(engine, schedule->kept[i].processor, &run->kept[i]);
  for (int i = 0; run->results && i < graph_node_count(schedule->graph); i++)
    raster_free(&run->results[i].array);
  arena_free(&run->arena);
  engine->bytes_in_use -= schedule->bytes;
}

bool run_commit_file(Run *run, Writer *writer, Error *error) {
  if (!sink_commit(&writer->sink, error))
    return false;
  run->hash = run->hash * 31 + writer->sink.hash;
  return run->observer.written ? run->observer.written(run, writer, error) : true;
}

// ---- Sweeps ----

static bool open_files(ActiveSweep *active, const int64_t names[NAME_FIELDS], Error *error) {
  for (int i = 0; i < active->sweep->target_count; i++) {
    const Target *target = &active->sweep->targets[i];
    OpenFile *file = &active->files[i];
    file->writer = (Writer){.format = target->output->encoding.format, .layout = target->file};
    if (!expand_name(target->output->path, names, &file->path, NULL, error))
      return false;
    if (!writer_open(&file->writer, active->run->sink, (const char *)file->path.data,
                     active->engine->guard, error))
      return false;
  }
  return true;
}

ActiveSweep *sweep_begin(Engine *engine, Run *run, const Sweep *sweep, Canvas canvas,
                         const int64_t names[NAME_FIELDS]) {
  Error error;
  ActiveSweep *active = calloc(1, sizeof *active + (size_t)sweep->target_count * sizeof(OpenFile));
  if (!active) {
    (void)fail_memory(&error);
    run_fail(run, &error);
    return NULL;
  }
  *active = (ActiveSweep){engine, run, sweep, canvas, .users = 1};
  run->users++;
  engine->open_files += sweep->target_count;
  if (open_files(active, names, &error))
    return active;
  run_fail(run, &error);
  sweep_drop_user(active);
  return NULL;
}

// All the files are complete before the first replaces anything.
static bool commit_files(ActiveSweep *active, Error *error) {
  for (int i = 0; i < active->sweep->target_count; i++)
    if (!writer_end(&active->files[i].writer, error))
      return false;
  for (int i = 0; i < active->sweep->target_count; i++)
    if (!run_commit_file(active->run, &active->files[i].writer, error))
      return false;
  return true;
}

void sweep_drop_user(ActiveSweep *active) {
  if (--active->users > 0)
    return;
  Error error;
  if (!active->run->failed && !commit_files(active, &error))
    run_fail(active->run, &error);
  for (int i = 0; i < active->sweep->target_count; i++) {
    pixels_give_back(active->engine, ON_GL, &active->samples[i]);
    writer_close(&active->files[i].writer);
    buffer_free(&active->files[i].path);
  }
  active->engine->open_files -= active->sweep->target_count;
  run_drop_user(active->engine, active->run);
  free(active);
}
