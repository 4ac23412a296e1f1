// Outputs that are no image: arrays that a node has left with the run.
#include "run/internal.h"

static bool write_rows(Run *run, Writer *writer, const Raster *table, Error *error) {
  const Strip strip = {.pixels = table->samples,
                       .stride = (ptrdiff_t)layout_row_bytes(&writer->layout),
                       .rows = table->height};
  if (!writer->format->append(writer, &strip, error) || !writer_end(writer, error))
    return false;
  return run_commit_file(run, writer, error);
}

bool table_write(Engine *engine, Run *run, const Output *output, Error *error) {
  const Raster *table = &run->results[output->table->index].table;
  const int64_t names[NAME_FIELDS] = {run->schedule->graph->picture.seed};
  Writer writer = {
      .format = output->encoding.format,
      .layout = {table->width, table->height, table->slices, table->channels, table->depth}};
  Buffer path = {0};
  bool written = false;
  if (expand_name(output->path, names, &path, NULL, error) &&
      writer_open(&writer, run->sink, (const char *)path.data, engine->guard, error))
    written = write_rows(run, &writer, table, error);
  writer_close(&writer);
  buffer_free(&path);
  return written;
}
