// How a run ends. A run outlives the call that starts it, because its bands are still in the ring,
// so it has a reference count. Dropping the last reference commits its files.
#include <inttypes.h>

#include "run/internal.h"

#include "base/glsl.h"

#include "files/lib/params.glsl"

void run_fail(Run *run, const Error *error) {
  if (!run->failed)
    run->error = *error;
  run->stopped = run->failed = true;
}

static void warn_of_output(const Run *run, const Output *output, const char *text) {
  Line warning = {0};
  line_add(&warning, "%s: %s", output->path, text);
  run->observer.warned(run, warning.text);
}

static void warn_of_losses(const Run *run, const Output *output) {
  const Losses *losses = &run->losses[output->index];
  Line text = {0};
  line_add(&text, "%" PRId64 " pixel%s with NaN or infinity, written as 0 or clamped",
           losses->non_finite, losses->non_finite > 1 ? "s" : "");
  if (losses->non_finite > 0)
    warn_of_output(run, output, text.text);
  if (losses->faults & FAULT_NOT_FINITE)
    warn_of_output(run, output, "it has NaN or infinity, written as 0 or clamped");
  const bool has_halves = output->texture.codec == CODEC_BC6H;
  if (losses->faults & (FAULT_NEGATIVE | (has_halves ? FAULT_ABOVE_HALVES : FAULT_ABOVE_ONE)))
    warn_of_output(run, output,
                   has_halves
                       ? "bc6h clamps values outside 0..65504; codec=none depth=32 keeps them"
                       : "its codec clamps values outside 0..1; codec=none depth=32 keeps them");
  if (losses->faults & FAULT_SOFT_ALPHA && output->texture.codec == CODEC_BC1)
    warn_of_output(run, output, "bc1 makes soft alpha either 0 or 1; codec=bc7 keeps it");
}

static void release_buffers(Engine *engine, Run *run) {
  const Schedule *schedule = run->schedule;
  for (int i = 0; run->kept && i < schedule->kept_count; i++)
    results_release(engine, schedule->kept[i].processor, &run->kept[i]);
  run->kept = NULL;
  engine->bytes_in_use -= run->bytes_claimed;
  run->bytes_claimed = 0;
}

static void end_run(Engine *engine, Run *run) {
  for (const Output *output = run->graph->outputs; output && !run->failed && run->observer.warned;
       output = output->next)
    warn_of_losses(run, output);
  files_close(engine, run);
  for (int i = 0; run->results && i < graph_node_count(run->graph); i++)
    raster_free(&run->results[i].array);
  arena_free(&run->arena);
  run->users = 0;
}

static bool has_files_on_disk(const Run *run) {
  const RunFile *file = run->files;
  while (file && file->stream != STREAM_FILE)
    file = file->next;
  return file || run->last_file;
}

static bool has_opened_pipe(const Run *run) {
  for (const RunFile *file = run->files; file; file = file->next)
    if (stream_is_pipe(&file->writer.stream))
      return true;
  return false;
}

// A job that fails on the GPU is tried again on the CPU, unless it was refused. If the GPU was not
// the cause, the CPU then gives the same error.
static bool should_restart(const Run *run) {
  return run->failed ? run->trial.may_fall_back && run->error.status != STATUS_USAGE &&
                           run->results && run->losses && !has_opened_pipe(run)
                     : run->trial.moves;
}

void run_drop_user(Engine *engine, Run *run) {
  if (--run->users > 0)
    return;
  release_buffers(engine, run);
  // After a failure there, what the GPU has computed may be wrong.
  if (run->failed && run->device.gpu)
    results_forget(engine, ON_GPU);
  run->restarts = should_restart(run);
  if (run->restarts) {
    files_close(engine, run);
    return;
  }
  Error error;
  if (!run->stopped && !files_assemble(engine, run, &error))
    run_fail(run, &error);
  if (!run->stopped && run->observer.completed && !run->observer.completed(run, &error))
    run_fail(run, &error);
  if (run->stopped || !run->files) {
    end_run(engine, run);
    return;
  }
  run->users = 1;
  run->commit = (Task){files_commit, run, has_files_on_disk(run)};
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

// A commit waits in the pool's queue behind the ring's bands, so allow about as many pending
// commits as there are bands.
void run_end_committed(Engine *engine) {
  int spare = 4 * (pool_threads(engine->pool) - 1);
  for (const Run *run = engine->committing; run; run = run->next_committing)
    spare--;
  while (engine->committing &&
         (spare++ < 0 || pool_is_done(engine->pool, &engine->committing->commit)))
    run_end_oldest(engine);
}
