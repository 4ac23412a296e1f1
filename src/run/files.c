// The sink for files. Workers encode, write and commit the files, so that several are written at
// once, and the engine's own thread then reports them in order.
#include <stdlib.h>

#include "run/internal.h"

// A run's first files stay open until the commit. They need no temporary name on disk, so a crash
// leaves nothing behind.
enum { NAMELESS_FILES = 16 };

// Adds a file to the run, with the placeholders in its name filled in. Returns NULL on failure.
static RunFile *add_file(Engine *engine, Run *run, const Output *output, Layout layout,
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
  file->stream = run->stream != STREAM_FILE || storage_on_disk(run->storage, path, ACCESS_WRITE)
                     ? run->stream
                 : path_is_null(path) ? STREAM_NOTHING
                                      : STREAM_MEMORY;
  if (output->is_embedded)
    file->stream = STREAM_MEMORY;
  if (run->trial.may_move && file->stream == STREAM_FILE && path_is_stream(path) &&
      !path_is_null(path))
    run->trial.may_move = false;
  return file;
}

bool files_begin(ActiveSweep *active, int index, Error *error) {
  const Picture *picture = &active->run->graph->picture;
  const NameValues names =
      picture_name_values(picture, picture->seed, active->section, active->canvas.slices.first);
  const Target *target = &active->sweep->targets[index];
  const Layout *layout = target->output->texture.levels ? &target->output->texture : &target->file;
  active->files[index] =
      add_file(active->engine, active->run, target->output, *layout, names.values, error);
  return active->files[index] != NULL;
}

// ---- Encoding ----

static int64_t count_non_finite(const Layout *layout, const Strip *strip) {
  int64_t count = 0;
  for (int64_t y = 0; y < strip->rows; y++) {
    const float *sample = (const float *)(strip->pixels + y * strip->stride);
    for (int64_t x = 0; x < layout->width; x++) {
      bool finite = true;
      for (int i = 0; i < layout->channels; i++)
        finite &= isfinite(*sample++) != 0;
      count += !finite;
    }
  }
  return count;
}

// Quantises the strip's floats, and points the strip at the integers.
static bool quantize_strip(const Layout *layout, Vector vector, Strip *strip, Error *error) {
  if (!buffer_reserve(&strip->quantized, layout_row_bytes(layout) * (size_t)strip->rows, error))
    return false;
  cpu_quantize(vector, (const float *)strip->pixels, strip->stride / (ptrdiff_t)sizeof(float),
               (int)layout->width * layout->channels, (int)strip->rows, layout->depth,
               strip->quantized.data);
  strip->pixels = strip->quantized.data;
  strip->stride = (ptrdiff_t)strip->row_bytes;
  return true;
}

bool files_encode(const Band *band, int index, Strip *strip, int worker, Error *error) {
  const ActiveSweep *active = band->active;
  const Target *target = &active->sweep->targets[index];
  if (target->samples.depth != target->file.depth) {
    if (strip->level == 0)
      active->run->losses[target->output->index].non_finite +=
          count_non_finite(&target->samples, strip);
    if (!quantize_strip(&target->file, active->run->device.vector, strip, error))
      return false;
  }
  const Format *format = target->output->encoding.format;
  if (format->encode &&
      !format->encode(&target->file, strip, &active->engine->scratch[worker], error))
    return blame(error, "cannot write %s", (const char *)active->first->files[index]->path.data);
  return true;
}

// ---- Writing ----

static bool open_file(RunFile *file, Error *error) {
  return writer_open(&file->writer, file->stream, (const char *)file->path.data, error);
}

// A pipe is closed at once, because its reader may wait for the end before it opens the next pipe.
static bool end_file(RunFile *file, Error *error) {
  File *written = &file->writer.stream.file;
  if (!writer_end(&file->writer, error))
    return false;
  return file->seals || !written->target ? file_seal(written, error) : true;
}

bool files_append(const Band *band, int index, Error *error) {
  RunFile *file = band->active->first->files[index];
  if (band->active->rows_before + band->first_row == 0 && !open_file(file, error))
    return false;
  const Strip *strips = (const Strip *)band->strips.data + index * band_strips_per_target(band);
  for (int64_t i = 0; i < band_strips_per_target(band); i++)
    if (!writer_append(&file->writer, &strips[i], error))
      return false;
  const bool is_last = !band->active->sweep->has_smaller &&
                       band->first_row + band->rows == canvas_height(&band->active->canvas);
  return is_last ? end_file(file, error) : true;
}

bool files_write_array(Engine *engine, Run *run, const Output *output, Error *error) {
  const Raster *array = &run->results[output->image.nodes[0]->index].array;
  const Layout layout = {array->width, array->height, array->slices, array->channels, array->depth};
  const int64_t names[NAME_FIELDS] = {run->graph->picture.seed};
  const Strip strip = {.pixels = array->samples,
                       .stride = (ptrdiff_t)layout_row_bytes(&layout),
                       .row_bytes = layout_row_bytes(&layout),
                       .rows = array->height};
  RunFile *file = add_file(engine, run, output, layout, names, error);
  if (!file || !open_file(file, error))
    return false;
  if (!writer_append(&file->writer, &strip, error) || !end_file(file, error))
    return false;
  files_count_sealed(engine, file);
  return true;
}

// ---- Assembling ----

static void close_file(Engine *engine, RunFile *file) {
  engine->open_files -= file->counted;
  writer_close(&file->writer);
  buffer_free(&file->path);
  free(file);
}

static bool assemble_file(Engine *engine, Run *run, const Output *output, Error *error) {
  Part parts[MAX_PARTS] = {0};
  Layout layout = {.slices = 1}; // For reports, that of its first part.
  for (const RunFile *file = run->files; file; file = file->next) {
    const int part = file->output->step == output->step ? file->output->part : 0;
    const Buffer *held = &file->writer.stream.held;
    if (part)
      parts[part] = (Part){(const char *)file->path.data, {held->data, held->size}};
    if (part == 1)
      layout = file->writer.layout;
  }
  if (!parts[1].path) // Only the kernels are being timed.
    return true;
  const int64_t names[NAME_FIELDS] = {run->graph->picture.seed};
  RunFile *file = add_file(engine, run, output, layout, names, error);
  return file && open_file(file, error) &&
         output->encoding.format->assemble(&file->writer.stream, output->description, parts,
                                           error) &&
         end_file(file, error);
}

bool files_assemble(Engine *engine, Run *run, Error *error) {
  for (const Output *output = run->graph->outputs; output; output = output->next)
    if (output->sink == SINK_ASSEMBLY && !assemble_file(engine, run, output, error))
      return false;
  for (RunFile **link = &run->files; *link;) {
    RunFile *file = *link;
    if (file->output->is_embedded) {
      *link = file->next;
      close_file(engine, file);
    } else {
      link = &file->next;
    }
  }
  return true;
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
    file->writer.stream.file.next = file->next ? &file->next->writer.stream.file : run->last_file;
  return file_commit(&run->files->writer.stream.file, error);
}

bool files_report(Run *run, Error *error) {
  for (RunFile *file = run->files; file; file = file->next) {
    run->hash = run->hash * 31 + file->writer.stream.hash;
    if (run->observer.written && !run->observer.written(run, file, error))
      return false;
  }
  return true;
}

void files_close(Engine *engine, Run *run) {
  while (run->files) {
    RunFile *file = run->files;
    run->files = file->next;
    close_file(engine, file);
  }
  run->file_count = 0;
}
