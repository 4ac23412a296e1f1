// Bands on a GPU. The engine's thread queues the stages and readbacks, and the other threads encode
// straight from the device's readback buffers. Samples that the GPU encodes stay in its memory.
#include "run/internal.h"

static bool allocate_samples(ActiveSweep *active, const Tile *tile, Error *error) {
  for (int i = 0; i < active->sweep->target_count; i++) {
    const Target *target = &active->sweep->targets[i];
    const BufferShape shape = {ON_GPU,
                               {tile->rect.width * target->samples.channels, tile->rect.height},
                               .sample_bits = target->samples.depth,
                               .zeroed = tile->slice == NONE && !target->coded_row_bytes};
    active->samples[i] = engine_allocate(active->engine, shape, 0, error);
    if (!active->samples[i])
      return false;
  }
  return true;
}

static bool render_tile(Band *band, Rect on_canvas, Error *error) {
  ActiveSweep *active = band->active;
  Tile tile = tile_at(active, on_canvas);
  tile.samples = active->samples;
  tile.summaries = band->summaries;
  if (active->sweep->tiling.streams)
    tile.stream = band->read.stream;
  else if (!allocate_samples(active, &tile, error))
    return false;
  return tile.slice == NONE ? true : tile_render(&tile, error);
}

// Queues the reads of the rows that the band and the tile share.
static bool read_tile(Band *band, Rect on_canvas, Error *error) {
  const ActiveSweep *active = band->active;
  const Device *gpu = &active->engine->gpu;
  const Rect shared =
      rect_intersection(on_canvas, (Rect){on_canvas.x, band->top, on_canvas.width, band->rows});
  for (int i = 0; i < active->sweep->target_count; i++) {
    const Target *target = &active->sweep->targets[i];
    const int channels = target->samples.channels;
    const TileRows rows = {
        .buffer = active->samples[i],
        .blank = tile_at(active, on_canvas).slice == NONE,
        .rect = {0, shared.y - on_canvas.y, shared.width * channels, shared.height},
        .offset = band_offset(band, target, shared.x, shared.y),
        .stride = target->samples.width * channels};
    if (!gpu->functions->read_tile(gpu, &band->read, target, rows, error))
      return false;
  }
  return true;
}

// A tile that spans several bands is rendered for the first band, and its samples are held until
// the last band has been read.
static bool render_and_read(Band *band, Error *error) {
  ActiveSweep *active = band->active;
  const Tiling *tiling = &active->sweep->tiling;
  const int64_t end = band->first_row + band->rows;
  const bool first = band->first_row % tiling->tile_row_height == 0;
  const bool last = end % tiling->tile_row_height == 0 || end == canvas_height(&active->canvas);
  const Tiler tiles = band_tiles(band);
  for (int64_t i = 0; i < tiler_count(&tiles); i++) {
    const Rect on_canvas = tiler_piece(&tiles, i);
    if (first && !render_tile(band, on_canvas, error))
      return false;
    if (sweep_is_read_back(active->sweep) && !tiling->streams && !read_tile(band, on_canvas, error))
      return false;
    if (last)
      sweep_release_samples(active);
  }
  return true;
}

static bool begin(Band *band, Error *error) {
  const Device *gpu = &band->active->engine->gpu;
  band->read.sweep = band->active->sweep;
  band->read.rows = band->rows;
  if (!sweep_is_read_back(band->active->sweep))
    return render_and_read(band, error);
  return gpu->functions->begin_band(gpu, &band->read, error) && render_and_read(band, error) &&
         gpu->functions->end_band(gpu, &band->read, error);
}

static bool write_band(void *context, int64_t item, int worker, Error *error) {
  (void)item;
  return band_write(context, true, worker, error);
}

static bool submit(Band *band, Error *error) {
  const Device *gpu = &band->active->engine->gpu;
  if (band->active->sweep->target_count == 0)
    return true;
  if (!gpu->functions->await_band(gpu, &band->read, &band->samples, error))
    return false;
  band->task = (Task){write_band, band, 1};
  return true;
}

// The wait for a band's pixels starts only after the next band is queued, so the bus is never idle.
const BandMaker gpu_bands = {begin, submit, .lag = 1};
