// Bands with OpenGL. The engine's own thread queues passes and reads, and the other threads encode
// straight from the pixel buffers. Samples that the device encodes go to its own memory.
#include "device/gl/png.h"
#include "run/internal.h"

static void give_back_samples(ActiveSweep *active) {
  for (int i = 0; i < active->sweep->target_count; i++)
    pixels_give_back(active->engine, ON_GL, &active->samples[i]);
}

static bool take_samples(ActiveSweep *active, const Tile *tile, Error *error) {
  for (int i = 0; i < active->sweep->target_count; i++) {
    const Layout *layout = &active->sweep->targets[i].samples;
    const Size size = {tile->rect.width * layout->channels, tile->rect.height};
    active->samples[i] = gl_take_texture(active->engine->gl,
                                         (TextureShape){sample_texels(layout->depth), size}, error);
    if (!active->samples[i])
      return false;
    if (tile->slice == NONE && !active->sweep->targets[i].coded_row_bytes)
      gl_clear_texture(active->samples[i]);
  }
  return true;
}

static bool render_tile(Band *band, Rect on_canvas, Readback *staging, Error *error) {
  ActiveSweep *active = band->active;
  Tile tile = tile_at(active, on_canvas);
  tile.samples = active->samples;
  tile.summaries = band->summaries;
  if (active->sweep->tiling.streams)
    tile.stream = sweep_is_coded(active->sweep) ? staging : &band->readback;
  else if (!take_samples(active, &tile, error))
    return false;
  return tile.slice == NONE ? true : tile_render(&tile, error);
}

// Queues the reads of the rows that the band and the tile share.
static bool read_tile(Band *band, Rect on_canvas, Error *error) {
  const ActiveSweep *active = band->active;
  const Rect shared =
      rect_intersection(on_canvas, (Rect){on_canvas.x, band->top, on_canvas.width, band->rows});
  for (int i = 0; i < active->sweep->target_count; i++) {
    const Target *target = &active->sweep->targets[i];
    const int channels = target->samples.channels;
    const TileRows rows = {
        .texture = active->samples[i],
        .blank = tile_at(active, on_canvas).slice == NONE,
        .rect = {0, shared.y - on_canvas.y, shared.width * channels, shared.height},
        .offset = band_offset(band, target, shared.x, shared.y),
        .row_texels = target->samples.width * channels};
    if (!target->coded_row_bytes)
      gl_read(&band->readback, rows.texture, rows.rect, rows.offset, rows.row_texels);
    else if (!gl_stage_samples(active->engine->gl, rows, error))
      return false;
  }
  return true;
}

// A tile that spans several bands is rendered for the first, and its samples wait for the others.
static bool render_and_read(Band *band, Readback *staging, Error *error) {
  ActiveSweep *active = band->active;
  const Tiling *tiling = &active->sweep->tiling;
  const int64_t end = band->first_row + band->rows;
  const bool first = band->first_row % tiling->tile_row_height == 0;
  const bool last = end % tiling->tile_row_height == 0 || end == canvas_height(&active->canvas);
  const Tiler tiles = band_tiles(band);
  for (int64_t i = 0; i < tiler_count(&tiles); i++) {
    const Rect on_canvas = tiler_piece(&tiles, i);
    if (first && !render_tile(band, on_canvas, staging, error))
      return false;
    if (sweep_is_read_back(active->sweep) && !tiling->streams && !read_tile(band, on_canvas, error))
      return false;
    if (last)
      give_back_samples(active);
  }
  return true;
}

static bool encode_on_device(Band *band, Error *error) {
  const ActiveSweep *active = band->active;
  const Sweep *sweep = active->sweep;
  StagedBand staged = {band->rows, sweep->tiling.strip_height, active->canvas.flip};
  for (const Target *target = sweep->targets; target < sweep->targets + sweep->target_count;
       target++)
    if (target->coded_row_bytes)
      staged.files[staged.file_count++] =
          (StagedFile){&target->file, band_offset(band, target, 0, band->top)};
  return gl_encode_png(active->engine->gl, &staged, &band->readback, error);
}

static bool begin(Band *band, Error *error) {
  Gl *gl = band->active->engine->gl;
  const Sweep *sweep = band->active->sweep;
  if (!sweep_is_read_back(sweep))
    return render_and_read(band, NULL, error);
  const size_t bytes = sweep->row_bytes * (size_t)band->rows;
  Readback *staging = gl_begin_staging(gl, sweep_is_coded(sweep) ? bytes : 0, error);
  if (!staging || !gl_begin_readback(gl, &band->readback, bytes, error))
    return false;
  if (!render_and_read(band, staging, error) || !encode_on_device(band, error))
    return false;
  gl_end_readback(gl, &band->readback);
  return true;
}

static bool write_band(void *context, int64_t item, int worker, Error *error) {
  (void)item;
  return band_write(context, true, worker, error);
}

static bool submit(Band *band, Error *error) {
  const ActiveSweep *active = band->active;
  if (active->sweep->target_count == 0)
    return true;
  if (sweep_is_read_back(active->sweep)) {
    band->samples = gl_await_readback(active->engine->gl, &band->readback, error);
    if (!band->samples)
      return false;
  } else if (!gl_finish(active->engine->gl, error)) {
    return false;
  }
  band->task = (Task){write_band, band, 1};
  return true;
}

// A band waits for its pixels only after the next is queued, so the bus is never idle.
const BandMaker gl_bands = {begin, submit, .lag = 1};
