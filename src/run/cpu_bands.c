// Bands on the CPU. One thread takes a band from its first stage to its compressed bytes, so the
// data stays in that thread's cache.
#include <string.h>

#include "run/internal.h"

static void clear_samples(const Block *samples, const Layout *layout, Size size) {
  const size_t sample_bytes = (size_t)layout->depth / 8;
  for (int64_t y = 0; y < size.height; y++)
    memset(samples->pixels + (size_t)(y * samples->stride) * sample_bytes, 0,
           (size_t)(size.width * layout->channels) * sample_bytes);
}

// The tile's stages write their samples straight into the band.
static bool render_tile(Band *band, Rect on_canvas, int worker, Error *error) {
  const Sweep *sweep = band->active->sweep;
  Tile tile = tile_at(band->active, on_canvas);
  Block blocks[MAX_TARGETS];
  void *samples[MAX_TARGETS];
  for (int i = 0; i < sweep->target_count; i++) {
    const Target *target = &sweep->targets[i];
    blocks[i] = (Block){band->host->pixels + band_offset(band, target, on_canvas.x, on_canvas.y),
                        target->samples.width * target->samples.channels};
    samples[i] = &blocks[i];
    if (tile.slice == NONE)
      clear_samples(&blocks[i], &target->samples, rect_size(on_canvas));
  }
  if (tile.slice == NONE)
    return true;
  tile.worker = worker;
  tile.samples = samples;
  tile.summaries = band->summaries;
  return tile_render(&tile, error);
}

static bool render_band(void *context, int64_t item, int worker, Error *error) {
  (void)item;
  Band *band = context;
  const Tiler tiles = band_tiles(band);
  Run *run = band->active->run;
  bool rendered = true;
  for (int64_t i = 0; rendered && !run->stopped && i < tiler_count(&tiles); i++) {
    rendered = render_tile(band, tiler_piece(&tiles, i), worker, error);
    if (worker == 0)
      run_report_progress(band->active->engine, run, 0);
  }
  return band_write(band, rendered && !run->stopped, worker, error) ? rendered : false;
}

static bool begin(Band *band, Error *error) {
  const size_t bytes = band->active->sweep->row_bytes * (size_t)band->rows;
  band->host = store_take(&band->active->engine->store, bytes, NONE, error);
  if (!band->host)
    return false;
  band->samples = band->host->pixels;
  return true;
}

// Only the engine's thread may report progress. So that thread renders the single band of a gather
// or global node itself, and shares the work among the other threads.
static bool submit(Band *band, Error *error) {
  const Sweep *sweep = band->active->sweep;
  if (sweep->target_count == 0 && sweep_has_whole_stage(sweep) &&
      band->rows == canvas_height(&band->active->canvas))
    return render_band(band, 0, 0, error);
  band->task = (Task){.function = render_band, .context = band, .count = 1};
  return true;
}

const BandMaker cpu_bands = {begin, submit};
