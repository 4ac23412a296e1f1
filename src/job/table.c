// Outputs that are no image: arrays that a step left in memory.
#include "graph/names.h"
#include "job/sweep.h"

static bool write_table(Engine *engine, Run *run, const Output *output, Error *error) {
  const Raster *table = output->table;
  Writer writer = {
      .format = output->encoding.format,
      .layout = {table->width, table->height, table->slices, table->channels, table->depth}};
  const Strip strip = {.pixels = table->samples,
                       .stride = (ptrdiff_t)layout_row_bytes(&writer.layout),
                       .rows = table->height};
  Buffer path = {0};
  const bool good =
      expand_name(output->path, (const int64_t[NAME_FIELDS]){run->graph->picture.seed}, &path, NULL,
                  error) &&
      writer_open(&writer, SINK_FILE, (const char *)path.data, engine->guard, error) &&
      writer.format->append(&writer, &strip, error) && writer_end(&writer, error) &&
      sink_commit(&writer.sink, error) &&
      (!run->observer || run->observer->written(run, &writer, error));
  writer_close(&writer);
  buffer_free(&path);
  return good;
}

// Tables come last, so that a job which fails leaves none. They go with the first tile's shard.
void write_tables(Engine *engine, Run *run) {
  for (const Output *output = run->graph->outputs; output; output = output->next) {
    if (!output->table || run->mode != RUN_WRITE || run->share.first > 0)
      continue;
    engine_drain(engine);
    Error error;
    if (!run->failed && !write_table(engine, run, output, &error))
      run_fail(run, &error);
  }
}
