// Outputs that are no image: arrays that a node has left with the run.
#include "run/internal.h"

static bool write_rows(Run *run, Writer *writer, const Raster *array, Error *error) {
  const Strip strip = {.pixels = array->samples,
                       .stride = (ptrdiff_t)layout_row_bytes(&writer->layout),
                       .rows = array->height};
  if (!writer->format->append(writer, &strip, error) || !writer_end(writer, error))
    return false;
  if (!sink_commit(&writer->sink, error))
    return false;
  return run_report_file(run, writer, error);
}

bool array_write(Engine *engine, Run *run, const Output *output, Error *error) {
  const Raster *array = &run->results[output->array->index].array;
  const int64_t names[NAME_FIELDS] = {run->graph->picture.seed};
  Writer writer = {
      .format = output->encoding.format,
      .layout = {array->width, array->height, array->slices, array->channels, array->depth}};
  Buffer path = {0};
  bool written = expand_name(output->path, names, &path, NULL, error);
  if (written)
    written = writer_open(&writer, run->sink, (const char *)path.data, engine->guard, error);
  if (written)
    written = write_rows(run, &writer, array, error);
  writer_close(&writer);
  buffer_free(&path);
  return written;
}
