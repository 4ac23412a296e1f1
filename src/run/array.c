// Outputs that are no image: arrays that a node has left with the run.
#include "run/internal.h"

bool array_write(Engine *engine, Run *run, const Output *output, Error *error) {
  const Raster *array = &run->results[output->array->index].array;
  const Layout layout = {array->width, array->height, array->slices, array->channels, array->depth};
  const int64_t names[NAME_FIELDS] = {run->graph->picture.seed};
  const Strip strip = {.pixels = array->samples,
                       .stride = (ptrdiff_t)layout_row_bytes(&layout),
                       .row_bytes = layout_row_bytes(&layout),
                       .rows = array->height};
  RunFile *file = files_add(engine, run, output, layout, names, error);
  if (!file || !files_open(file, error))
    return false;
  if (!writer_append(&file->writer, &strip, error) || !files_end(file, error))
    return false;
  files_count_sealed(engine, file);
  return true;
}
