// The ring of bands, through which rendering, readback, encoding and writing overlap. Bands retire
// in the order in which they were queued, even when they belong to different jobs.
#include <stdlib.h>

#include "job/sweep.h"

static int ring_length(const Engine *engine) {
  int length = 0;
  for (const Band *band = engine->ring; band; band = band->next)
    length++;
  return length;
}

// A band of a failed run keeps its empty task.
static void launch(Band *band) {
  if (band->launched)
    return;
  band->launched = true;
  Run *run = band->sweep->run;
  Error error;
  if (!run->failed && !run->device.backend->launch(band, &error))
    run_fail(run, &error);
  pool_submit(band->sweep->engine->pool, &band->task);
}

// Launches all bands but the newest `lag`.
static void launch_older(Engine *engine, int lag) {
  Band *band = engine->ring;
  for (int left = ring_length(engine); band && left > lag; left--, band = band->next)
    launch(band);
}

static void drop_band(Sweep *sweep) {
  if (--sweep->bands == 0)
    sweep_end(sweep);
}

bool retire_band(Engine *engine) {
  Band *band = engine->ring;
  if (!band)
    return false;
  Run *run = band->sweep->run;
  launch(band);
  Error error;
  if (!pool_wait(engine->pool, &band->task, &error) || (!run->failed && !append_band(band, &error)))
    run_fail(run, &error);
  run->progress += (double)band->rows * (double)canvas_width(&band->sweep->canvas) / run->pixels;
  if (run->observer)
    run->observer->advanced(run);
  engine->ring = band->next;
  band->next = engine->spare;
  engine->spare = band;
  drop_band(band->sweep);
  return true;
}

void engine_drain(Engine *engine) {
  launch_older(engine, 0);
  while (retire_band(engine)) {
  }
}

// Bands that are done retire early, so that no more buffers are allocated than the pace needs.
static Band *add_band(Sweep *sweep) {
  Engine *engine = sweep->engine;
  while (engine->ring &&
         (ring_length(engine) >= sweep->tiling.ring_depth ||
          (engine->ring->launched && pool_is_done(engine->pool, &engine->ring->task))))
    retire_band(engine);
  Band *band = engine->spare ? engine->spare : calloc(1, sizeof(Band));
  if (!band)
    return NULL;
  engine->spare = band->next;
  *band = (Band){.sweep = sweep,
                 .host = band->host,
                 .readback = band->readback,
                 .strips = band->strips,
                 .summaries = {EMPTY_SUMMARY, EMPTY_SUMMARY, EMPTY_SUMMARY, EMPTY_SUMMARY}};
  Band **end = &engine->ring;
  while (*end)
    end = &(*end)->next;
  *end = band;
  sweep->bands++;
  return band;
}

static bool queue_band(Sweep *sweep, int64_t first_row, int64_t rows, Tile *tile, Error *error) {
  Band *band = add_band(sweep);
  if (!band)
    return fail_memory(error);
  band->first_row = first_row;
  band->rows = rows;
  band->top = sweep->canvas.flip ? canvas_height(&sweep->canvas) - first_row - rows : first_row;
  const Backend *backend = sweep->run->device.backend;
  if (!backend->begin(band, tile, error))
    return false;
  launch_older(sweep->engine, backend->lag);
  return true;
}

void sweep_run(Sweep *sweep) {
  const Tiling *tiling = &sweep->tiling;
  const int64_t height = canvas_height(&sweep->canvas);
  Tile tile = {.sweep = sweep};
  sweep->bands = 1;
  for (int64_t row = 0, rows = 0; row < height && !sweep->run->failed; row += rows) {
    const int64_t shelf_left = tiling->shelf_rows - row % tiling->shelf_rows;
    rows = smaller(smaller(tiling->band_rows, shelf_left), height - row);
    Error error;
    if (!queue_band(sweep, row, rows, &tile, &error))
      run_fail(sweep->run, &error);
  }
  tile_release(&tile);
  drop_band(sweep);
}
