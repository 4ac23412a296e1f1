// The files of a sweep. Workers open, write and commit them, so that several are written at once,
// and the engine's own thread then reports them in order.
#include <stdlib.h>

#include "run/internal.h"

bool files_name(ActiveSweep *active, const int64_t names[NAME_FIELDS], Error *error) {
  for (int i = 0; i < active->sweep->target_count; i++) {
    const Target *target = &active->sweep->targets[i];
    OpenFile *file = &active->files[i];
    file->writer = (Writer){.format = target->output->encoding.format, .layout = target->file};
    if (!expand_name(target->output->path, names, &file->path, NULL, error))
      return false;
    if (active->run->may_hand_over && path_is_stream((const char *)file->path.data))
      active->run->may_hand_over = false;
  }
  return true;
}

// ---- Writing ----

static bool open_files(ActiveSweep *active, Error *error) {
  for (OpenFile *file = active->files; file < active->files + active->sweep->target_count; file++)
    if (!writer_open(&file->writer, active->run->sink, (const char *)file->path.data,
                     active->engine->guard, error))
      return false;
  return true;
}

static bool append_to_file(void *context, int64_t target, int worker, Error *error) {
  (void)worker;
  const Band *band = context;
  OpenFile *file = &band->active->files[target];
  const Strip *strips = (const Strip *)band->strips.data + target * band_strips_per_target(band);
  file->non_finite += band->non_finite[target];
  for (int64_t i = 0; i < band_strips_per_target(band); i++)
    if (!file->writer.format->append(&file->writer, &strips[i], error))
      return false;
  return true;
}

static bool append_band(Band *band, int worker, Error *error) {
  ActiveSweep *active = band->active;
  if (band->first_row == 0 && !open_files(active, error))
    return false;
  Task task = {append_to_file, band, active->sweep->target_count};
  return pool_run(active->engine->pool, &task, worker, error);
}

// NULL if the next band is not yet encoded. The lock is held.
static Band *take_next_band(ActiveSweep *active) {
  for (Band **link = &active->encoded; *link; link = &(*link)->next_encoded) {
    Band *band = *link;
    if (band->first_row == active->rows_written) {
      *link = band->next_encoded;
      return band;
    }
  }
  return NULL;
}

// No thread waits for its turn: one whose band comes early leaves it to the thread of the band
// before. That one retires first, so a band is written by the time that it retires.
bool files_write_band(Band *band, bool is_encoded, int worker, Error *error) {
  ActiveSweep *active = band->active;
  bool good = true;
  lock_acquire(&active->lock);
  active->broken |= !is_encoded;
  band->next_encoded = active->encoded;
  active->encoded = band;
  for (Band *next; !active->broken && (next = take_next_band(active));) {
    lock_release(&active->lock);
    good = append_band(next, worker, error);
    lock_acquire(&active->lock);
    active->rows_written += next->rows;
    active->broken |= !good;
  }
  lock_release(&active->lock);
  return good;
}

// ---- Ending ----

// All the files are complete before the first replaces anything.
bool files_commit(void *context, int64_t item, int worker, Error *error) {
  (void)item;
  (void)worker;
  ActiveSweep *active = context;
  for (int i = 0; i < active->sweep->target_count; i++)
    if (!writer_end(&active->files[i].writer, error))
      return false;
  for (; active->committed < active->sweep->target_count; active->committed++)
    if (!sink_commit(&active->files[active->committed].writer.sink, error))
      return false;
  return true;
}

bool files_report(const ActiveSweep *active, Error *error) {
  for (int i = 0; i < active->committed; i++) {
    active->run->non_finite[active->sweep->targets[i].output->index] += active->files[i].non_finite;
    if (!run_report_file(active->run, &active->files[i].writer, error))
      return false;
  }
  return true;
}

bool run_report_file(Run *run, const Writer *writer, Error *error) {
  run->hash = run->hash * 31 + writer->sink.hash;
  return run->observer.written ? run->observer.written(run, writer, error) : true;
}

void files_close(ActiveSweep *active) {
  for (int i = 0; i < active->sweep->target_count; i++) {
    writer_close(&active->files[i].writer);
    buffer_free(&active->files[i].path);
  }
}
