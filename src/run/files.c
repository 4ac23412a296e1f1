// The files of a run. Workers open, write and commit them, so that several are written at once, and
// the engine's own thread then reports them in order.
#include <stdlib.h>

#include "run/internal.h"

// A run's first files stay open, and so have no name on disk that a crash could leave behind.
enum { NAMELESS_FILES = 16 };

RunFile *files_add(Engine *engine, Run *run, const Output *output, Layout layout,
                   const int64_t names[NAME_FIELDS], Error *error) {
  RunFile *file = malloc(sizeof *file);
  if (!file) {
    (void)fail_memory(error);
    return NULL;
  }
  *file = (RunFile){.output = output,
                    .writer = {.format = output->encoding.format, .layout = layout},
                    .seals = run->file_count++ >= NAMELESS_FILES,
                    .counted = true};
  *(run->files ? &run->newest_file->next : &run->files) = file;
  run->newest_file = file;
  engine->open_files++;
  if (!expand_name(output->path, names, &file->path, NULL, error))
    return NULL;
  const char *path = (const char *)file->path.data;
  file->sink = run->sink != SINK_FILE || storage_on_disk(run->storage, path, ACCESS_WRITE)
                   ? run->sink
               : path_is_null(path) ? SINK_NOTHING
                                    : SINK_MEMORY;
  if (run->may_hand_over && file->sink == SINK_FILE && path_is_stream(path))
    run->may_hand_over = false;
  return file;
}

// ---- Writing ----

bool files_open(RunFile *file, Error *error) {
  return writer_open(&file->writer, file->sink, (const char *)file->path.data, error);
}

// The reader of a pipe may wait for its end before it opens the next.
bool files_end(RunFile *file, Error *error) {
  File *written = &file->writer.sink.file;
  if (!writer_end(&file->writer, error))
    return false;
  return file->seals || !written->target ? file_seal(written, error) : true;
}

static bool append_to_file(void *context, int64_t target, int worker, Error *error) {
  (void)worker;
  const Band *band = context;
  RunFile *file = band->active->first->files[target];
  const Strip *strips = (const Strip *)band->strips.data + target * band_strips_per_target(band);
  for (int64_t i = 0; i < band_strips_per_target(band); i++)
    if (!file->writer.format->append(&file->writer, &strips[i], error))
      return false;
  const bool is_last = !band->active->sweep->has_smaller &&
                       band->first_row + band->rows == canvas_height(&band->active->canvas);
  return is_last ? files_end(file, error) : true;
}

static bool append_band(Band *band, int worker, Error *error) {
  ActiveSweep *active = band->active;
  for (int i = 0; active->rows_before + band->first_row == 0 && i < active->sweep->file_count; i++)
    if (!files_open(active->files[i], error))
      return false;
  Task task = {append_to_file, band, active->sweep->file_count};
  return pool_run(active->engine->pool, &task, worker, error);
}

// NULL if the next band is not yet encoded. The lock is held.
static Band *take_next_band(ActiveSweep *active) {
  for (Band **link = &active->encoded; *link; link = &(*link)->next_encoded) {
    Band *band = *link;
    if (band->active->rows_before + band->first_row == active->rows_written) {
      *link = band->next_encoded;
      return band;
    }
  }
  return NULL;
}

// No thread waits for its turn: one whose band comes early leaves it to the thread of the band
// before. That one retires first, so a band is written by the time that it retires.
bool files_write_band(Band *band, bool is_encoded, int worker, Error *error) {
  ActiveSweep *active = band->active->first;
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

void files_count_sealed(Engine *engine, RunFile *file) {
  if (!file->seals)
    return;
  file->counted = false;
  engine->open_files--;
}

bool files_commit(void *context, int64_t item, int worker, Error *error) {
  (void)item;
  (void)worker;
  const Run *run = context;
  for (RunFile *file = run->files; file; file = file->next)
    file->writer.sink.file.next = file->next ? &file->next->writer.sink.file : run->last_file;
  return file_commit(&run->files->writer.sink.file, error);
}

bool files_report(Run *run, Error *error) {
  for (RunFile *file = run->files; file; file = file->next) {
    run->losses[file->output->index].non_finite += file->non_finite;
    run->losses[file->output->index].faults |= file->faults;
    run->hash = run->hash * 31 + file->writer.sink.hash;
    if (run->observer.written && !run->observer.written(run, file, error))
      return false;
  }
  return true;
}

void files_close(Engine *engine, Run *run) {
  while (run->files) {
    RunFile *file = run->files;
    run->files = file->next;
    engine->open_files -= file->counted;
    writer_close(&file->writer);
    buffer_free(&file->path);
    free(file);
  }
  run->file_count = 0;
}
