// Bands with OpenGL. The engine's own thread queues passes and reads, and the other threads encode
// straight from the pixel buffers.
#include "run/internal.h"

static Texels texels_of_depth(int depth) {
  return depth == 8 ? TEXELS_U8 : depth == 16 ? TEXELS_U16 : TEXELS_F32;
}

static void give_back_samples(ActiveSweep *active) {
  for (int i = 0; i < active->sweep->target_count; i++)
    pixels_give_back(active->engine, ON_GL, &active->samples[i]);
}

static bool take_samples(ActiveSweep *active, const Tile *tile, Error *error) {
  for (int i = 0; i < active->sweep->target_count; i++) {
    const Layout *layout = &active->sweep->targets[i].samples;
    const Size size = {tile->rect.width * layout->channels, tile->rect.height};
    active->samples[i] = gl_take_texture(
        active->engine->gl, (TextureShape){texels_of_depth(layout->depth), size}, error);
    if (!active->samples[i])
      return false;
    if (tile->slice == NONE)
      gl_clear_texture(active->samples[i]);
  }
  return true;
}

static bool render_tile(Band *band, Rect on_canvas, Error *error) {
  ActiveSweep *active = band->active;
  Tile tile = tile_at(active, on_canvas);
  tile.samples = active->samples;
  tile.summaries = band->summaries;
  if (active->sweep->tiling.streams)
    tile.stream = &band->readback;
  else if (!take_samples(active, &tile, error))
    return false;
  return tile.slice == NONE ? true : tile_render(&tile, error);
}

// Queues the reads of the rows that the band and the tile share.
static void read_tile(Band *band, Rect on_canvas) {
  const ActiveSweep *active = band->active;
  const Rect shared =
      rect_intersection(on_canvas, (Rect){on_canvas.x, band->top, on_canvas.width, band->rows});
  for (int i = 0; i < active->sweep->target_count; i++) {
    const Target *target = &active->sweep->targets[i];
    const int channels = target->samples.channels;
    gl_read(&band->readback, active->samples[i],
            (Rect){0, shared.y - on_canvas.y, shared.width * channels, shared.height},
            band_offset(band, target, shared.x, shared.y), target->samples.width * channels);
  }
}

// A tile that spans several bands is rendered for the first, and its samples wait for the others.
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
    if (sweep_is_read_back(active->sweep) && !tiling->streams)
      read_tile(band, on_canvas);
    if (last)
      give_back_samples(active);
  }
  return true;
}

static bool begin(Band *band, Error *error) {
  Engine *engine = band->active->engine;
  const Sweep *sweep = band->active->sweep;
  const size_t bytes = sweep_is_read_back(sweep) ? sweep->row_bytes * (size_t)band->rows : 0;
  engine->bytes_read += (int64_t)bytes;
  if (bytes > 0 && !gl_begin_readback(engine->gl, &band->readback, bytes, error))
    return false;
  if (!render_and_read(band, error))
    return false;
  if (bytes > 0)
    gl_end_readback(&band->readback);
  return true;
}

static bool submit(Band *band, Error *error) {
  const ActiveSweep *active = band->active;
  if (active->sweep->target_count == 0)
    return true;
  if (!sweep_is_read_back(active->sweep))
    return gl_finish(active->engine->gl, error);
  band->samples = gl_await_readback(active->engine->gl, &band->readback, error);
  if (!band->samples)
    return false;
  return band_prepare_encoding(band, &band->task, error);
}

// A band waits for its pixels only after the next is queued, so the bus is never idle.
const BandMaker gl_bands = {begin, submit, .lag = 1};
