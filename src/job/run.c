// A run is a graph's measurements and then its outputs, each group of them a sweep.
#include <stdlib.h>

#include "graph/names.h"
#include "job/sweep.h"
#include "os/clock.h"

enum { MAX_OPEN_FILES = 192 }; // Within the smallest usual limit of a process, which is 256.

void run_fail(Run *run, const Error *error) {
  if (!run->failed)
    run->error = *error;
  run->failed = true;
}

static void drop_sweep(Engine *engine, Run *run) {
  if (--run->sweeps > 0)
    return;
  for (int plane = 0; run->kept && plane < graph_pass_count(run->graph); plane++)
    if (run->kept[plane].storage)
      run->device.backend->release(engine, run->kept[plane].storage);
  free(run->kept);
  run->kept = NULL;
}

// All the files are complete before the first replaces anything.
static bool commit_files(Sweep *sweep, Error *error) {
  const double start = clock_ms();
  for (int i = 0; i < sweep->target_count; i++)
    if (!writer_end(&sweep->targets[i].writer, error))
      return false;
  // This part runs alone, so it holds up every thread.
  sweep->run->encode_ms += (clock_ms() - start) * sweep->run->device.threads;
  for (int i = 0; i < sweep->target_count; i++) {
    Sink *sink = &sweep->targets[i].writer.sink;
    if (!sink_commit(sink, error))
      return false;
    Run *run = sweep->run;
    run->checksum = run->checksum * 31 + sink->hash;
    if (run->observer && !run->observer->written(run, &sweep->targets[i].writer, error))
      return false;
  }
  return true;
}

void sweep_end(Sweep *sweep) {
  Run *run = sweep->run;
  Error error;
  if (!run->failed && !sweep->measurement && run->mode != RUN_STAGES &&
      !commit_files(sweep, &error))
    run_fail(run, &error);
  for (int i = 0; i < sweep->target_count; i++) {
    sweep->engine->open_files -= sweep->targets[i].writer.sink.path != NULL;
    writer_close(&sweep->targets[i].writer);
    buffer_free(&sweep->targets[i].path);
  }
  drop_sweep(sweep->engine, run);
  free(sweep->needs);
  free(sweep);
}

static Sweep *new_sweep(Engine *engine, Run *run, Canvas canvas, int targets) {
  Sweep *sweep = calloc(1, sizeof(Sweep) + (size_t)targets * sizeof(Target));
  if (!sweep) {
    Error error;
    (void)fail_memory(&error);
    run_fail(run, &error);
    return NULL;
  }
  *sweep = (Sweep){.engine = engine, .run = run, .canvas = canvas, .target_count = targets};
  run->sweeps++;
  return sweep;
}

static bool open_files(Sweep *sweep, Error *error) {
  Engine *engine = sweep->engine;
  if (sweep->measurement || sweep->run->mode == RUN_STAGES)
    return true;
  while (engine->open_files + sweep->target_count > MAX_OPEN_FILES && retire_band(engine)) {
  }
  for (Target *target = sweep->targets; target < sweep->targets + sweep->target_count; target++) {
    engine->open_files++;
    const RunMode mode = sweep->run->mode;
    const SinkKind kind = mode == RUN_WRITE    ? SINK_FILE
                          : mode == RUN_ENCODE ? SINK_NOTHING
                                               : SINK_HASH;
    if (!writer_open(&target->writer, kind, (const char *)target->path.data, engine->guard, error))
      return false;
  }
  return true;
}

static void start_sweep(Sweep *sweep) {
  Error error;
  if (!sweep->run->failed &&
      (!find_needs(sweep, &error) || !choose_tiling(sweep, &error) || !open_files(sweep, &error)))
    run_fail(sweep->run, &error);
  sweep_run(sweep);
}

static void measure(Engine *engine, Run *run, Measurement *measurement) {
  const Means means = {engine->pool, run->device.gl ? engine->gl : NULL,
                       run->device.stage == STAGE_COMPUTE};
  Error error;
  if (measurement->prepare && !measurement->prepare(measurement, means, &error))
    run_fail(run, &error);
  if (run->failed || measurement->skipped)
    return;
  const Picture *picture = &run->graph->picture;
  const Canvas canvas = {.region = picture_rect(picture),
                         .slices = measurement->simulates ? 1 : picture->slices,
                         .columns = 1};
  Sweep *sweep = new_sweep(engine, run, canvas, 1);
  if (!sweep)
    return;
  for (int i = 0; i < MAX_CHANNELS; i++)
    measurement->summaries[i] = EMPTY_SUMMARY;
  sweep->measurement = measurement;
  sweep->targets[0].image = measurement->image;
  start_sweep(sweep);
  engine_drain(engine);
  run->progress += measurement->simulates ? simulation_share(run) : 0;
  if (!run->failed && ((measurement->apply && !measurement->apply(measurement, means, &error)) ||
                       (run->observer && !run->observer->measured(run, measurement, &error))))
    run_fail(run, &error);
}

// Sums of values that are all below this cannot overflow.
#define TAME_BOUND 1e36

static Target make_target(const Run *run, const Canvas *canvas, Output *output) {
  const Format *format = run->mode == RUN_FLOATS ? &format_r32 : output->encoding.format;
  const int depth = run->mode == RUN_FLOATS ? 32 : output->encoding.depth;
  const Layout layout = {
      .width = canvas_width(canvas),
      .height = canvas_height(canvas),
      .slices = format->volumes && output->arrangement == SLICES_STACKED ? canvas->slices : 1,
      .channels = output->image.channels,
      .depth = format->floats ? 32 : depth,
      .half = format->floats && depth == 16};
  Target target = {.image = output->image,
                   .output = output,
                   .writer = {.format = format, .layout = layout},
                   .layout = layout};
  for (int i = 0; i < layout.channels; i++)
    if (!(graph_bound(run->graph, output->image.planes[i]) < TAME_BOUND))
      target.layout.depth = 32;
  return target;
}

static void write_files(Engine *engine, Run *run, Canvas canvas, const int64_t values[NAME_FIELDS],
                        Output *const *outputs, int count) {
  Sweep *sweep = new_sweep(engine, run, canvas, count);
  if (!sweep)
    return;

  for (int i = 0; i < count; i++) {
    Target *target = &sweep->targets[i];
    *target = make_target(run, &canvas, outputs[i]);
    target->offset = sweep->row_bytes;
    // Each target's samples start aligned for floats.
    sweep->row_bytes += (size_t)round_up((int64_t)layout_row_bytes(&target->layout), 4);
    Error error;
    if (!expand_name(outputs[i]->path, values, &target->path, NULL, &error))
      run_fail(run, &error);
  }
  start_sweep(sweep);
}

// A flipped stack still starts with its first slice, while a flipped atlas is flipped as one image.
static void write_group(Engine *engine, Run *run, Output *const *outputs, int count) {
  const Picture *picture = &run->graph->picture;
  const Arrangement arrangement = outputs[0]->arrangement;
  const bool flip = outputs[0]->encoding.flip;
  Canvas canvas = {.slices = arrangement == SLICES_APART ? 1 : picture->slices,
                   .columns = arrangement == SLICES_ATLAS ? atlas_columns(picture->slices) : 1,
                   .flip = flip,
                   .reversed = flip && arrangement == SLICES_STACKED};
  for (int64_t tile = run->share.first; tile < tile_count(picture) && !run->failed;
       tile += run->share.skip + 1) {
    const int64_t column = tile % picture->tiles.width, row = tile / picture->tiles.width;
    canvas.region = tile_rect(picture, column, row);
    for (canvas.first_slice = 0; canvas.first_slice < picture->slices && !run->failed;
         canvas.first_slice += canvas.slices)
      write_files(engine, run, canvas,
                  (const int64_t[]){picture->seed, column, row, canvas.first_slice}, outputs,
                  count);
  }
}

static void write_all(Engine *engine, Run *run) {
  for (int order = 0; order < 2 * ARRANGEMENTS; order++) {
    Output *group[MAX_TARGETS];
    int count = 0;
    for (Output *output = run->graph->outputs; output; output = output->next) {
      if (!output->table && row_order(output) == order)
        group[count++] = output;
      if (count == MAX_TARGETS || (count && !output->next)) {
        write_group(engine, run, group, count);
        count = 0;
      }
    }
  }
}

void engine_start(Engine *engine, Run *run) {
  run->pixels = count_pixels(run);
  run->sweeps = 1;
  run->kept = new_planes(run->graph);
  run->failed = !run->kept && !fail_memory(&run->error);
  for (Measurement *next = run->graph->measurements; next && !run->failed; next = next->next)
    measure(engine, run, next);
  write_all(engine, run);
  write_tables(engine, run);
  drop_sweep(engine, run);
}

bool engine_run(Engine *engine, Run *run, Error *error) {
  engine_start(engine, run);
  engine_drain(engine);
  if (run->failed)
    *error = run->error;
  return !run->failed;
}
