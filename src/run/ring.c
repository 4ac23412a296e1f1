// The ring of bands, through which rendering, readback, encoding and writing overlap. Bands retire
// in the order in which they were queued, even when they belong to different jobs.
#include <stdlib.h>

#include "run/internal.h"

static const BandMaker *maker_for(const ActiveSweep *active) {
  return active->sweep->processor == ON_CPU ? &cpu_bands : &gpu_bands;
}

static int ring_length(const Engine *engine) {
  int length = 0;
  for (const Band *band = engine->ring; band; band = band->next)
    length++;
  return length;
}

// A band of a stopped run is submitted with an empty task.
static void submit(Band *band) {
  if (band->submitted)
    return;
  band->submitted = true;
  Run *run = band->active->run;
  Error error;
  if (!run->stopped && !maker_for(band->active)->submit(band, &error))
    run_fail(run, &error);
  pool_submit(band->active->engine->pool, &band->task);
}

// Submits all bands but the newest `lag`.
static void submit_older(Engine *engine, int lag) {
  Band *band = engine->ring;
  for (int left = ring_length(engine); band && left > lag; left--, band = band->next)
    submit(band);
}

static void retire_band(Engine *engine) {
  Band *band = engine->ring;
  ActiveSweep *active = band->active;
  Run *run = active->run;
  submit(band);
  Error error;
  if (!pool_wait(engine->pool, &band->task, &error))
    run_fail(run, &error);
  const Node *reduction = active->sweep->reduction;
  for (int i = 0; reduction && !run->stopped && i < reduction->input_count; i++)
    summary_merge(&run->results[reduction->index].summaries[i], band->summaries[i]);
  const double share = (double)band->rows / (double)canvas_height(&active->canvas);
  run_count_work(run, share * active->sweep->encoding_cost);
  run_report_progress(engine, run, 0);
  store_give_back(&engine->store, band->host);
  engine->ring = band->next;
  band->next = engine->spare;
  engine->spare = band;
  sweep_drop_user(active);
  run_end_committed(engine);
}

bool ring_advance(Engine *engine) {
  if (!engine->ring)
    return run_end_oldest(engine);
  retire_band(engine);
  return true;
}

void engine_drain(Engine *engine) {
  submit_older(engine, 0);
  while (ring_advance(engine)) {
  }
}

static bool oldest_is_done(Engine *engine) {
  return engine->ring && engine->ring->submitted && pool_is_done(engine->pool, &engine->ring->task);
}

// Finished bands retire early, so that their buffers are reused before more are allocated.
static Band *add_band(ActiveSweep *active) {
  Engine *engine = active->engine;
  while (ring_length(engine) >= active->sweep->tiling.ring_depth || oldest_is_done(engine))
    retire_band(engine);
  Band *band = engine->spare ? engine->spare : calloc(1, sizeof(Band));
  if (!band)
    return NULL;
  engine->spare = band->next;
  *band = (Band){.active = active,
                 .read = {.buffer = band->read.buffer},
                 .strips = band->strips,
                 .summaries = {EMPTY_SUMMARY, EMPTY_SUMMARY, EMPTY_SUMMARY, EMPTY_SUMMARY}};
  Band **end = &engine->ring;
  while (*end)
    end = &(*end)->next;
  *end = band;
  active->users++;
  return band;
}

static bool queue_band(ActiveSweep *active, int64_t first_row, int64_t rows, Error *error) {
  Band *band = add_band(active);
  if (!band)
    return fail_memory(error);
  band->first_row = first_row;
  band->rows = rows;
  band->top = active->canvas.flip ? canvas_height(&active->canvas) - first_row - rows : first_row;
  if (!maker_for(active)->begin(band, error))
    return false;
  submit_older(active->engine, maker_for(active)->lag);
  return true;
}

void ring_queue_sweep(ActiveSweep *active) {
  const Tiling *tiling = &active->sweep->tiling;
  const int64_t height = canvas_height(&active->canvas);
  for (int64_t row = 0, rows = 0; row < height && !active->run->stopped; row += rows) {
    const int64_t left_in_tile_row = tiling->tile_row_height - row % tiling->tile_row_height;
    rows = smaller(smaller(tiling->band_height, left_in_tile_row), height - row);
    Error error;
    if (!queue_band(active, row, rows, &error))
      run_fail(active->run, &error);
  }
}
