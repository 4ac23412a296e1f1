// What both backends do with a band: walk its tiles, measure them, encode and append its strips.
#include <string.h>

#include "cpu/pack.h"
#include "job/sweep.h"
#include "os/clock.h"

static bool visit_tile(Band *band, Tile *tile, Rect on_canvas, TileVisitor *visit, Error *error) {
  const Canvas *canvas = &band->sweep->canvas;
  const Rect region = canvas->region;
  if (!tile->planes || tile->canvas_x != on_canvas.x || tile->canvas_y != on_canvas.y) {
    tile_release(tile);
    const int64_t cell = on_canvas.y / region.height * canvas->columns + on_canvas.x / region.width;
    tile->canvas_x = on_canvas.x;
    tile->canvas_y = on_canvas.y;
    tile->rect = (Rect){region.x + on_canvas.x % region.width,
                        region.y + on_canvas.y % region.height, on_canvas.width, on_canvas.height};
    tile->slice = cell >= canvas->slices
                      ? -1
                      : canvas->first_slice + (canvas->reversed ? canvas->slices - 1 - cell : cell);
    if (tile->slice >= 0 && !tile_render(tile, error))
      return false;
  }
  return visit(tile, band, error);
}

// A tile ends at its size, at the end of its slice's cell, or at `end`.
static int64_t tile_length(int64_t at, int64_t size, int64_t cell, int64_t end) {
  return smaller(smaller(size, cell - at % cell), end - at);
}

bool visit_tiles(Band *band, Tile *tile, TileVisitor *visit, Error *error) {
  const Canvas *canvas = &band->sweep->canvas;
  const Tiling *tiling = &band->sweep->tiling;
  const int64_t width = canvas_width(canvas), height = canvas_height(canvas);
  const int64_t first = band->first_row - band->first_row % tiling->shelf_rows;
  const int64_t rows = smaller(tiling->shelf_rows, height - first);
  const int64_t top = canvas->flip ? height - first - rows : first;

  Rect next = {.y = top};
  for (; next.y < top + rows; next.y += next.height) {
    next.height = tile_length(next.y, tiling->tile_height, canvas->region.height, top + rows);
    for (next.x = 0; next.x < width; next.x += next.width) {
      next.width = tile_length(next.x, tiling->tile_width, canvas->region.width, width);
      if (!visit_tile(band, tile, next, visit, error))
        return false;
    }
  }
  return true;
}

// Hands the measured planes to the run.
static void keep_planes(Tile *tile, Image image) {
  Run *run = tile->sweep->run;
  for (int i = 0; i < image.channels; i++) {
    Plane *plane = &tile->planes[image.planes[i]];
    if (run->kept[image.planes[i]].storage)
      continue;
    run->kept[image.planes[i]] = *plane;
    run->kept_bytes += plane->rect.width * plane->rect.height * (int64_t)sizeof(float);
    plane->storage = NULL;
  }
}

bool measure_tile(Tile *tile, Band *band, Error *error) {
  const Measurement *measurement = band->sweep->measurement;
  Views views;
  bool good = tile_views(tile, measurement->image, &views, error);
  const Size size = band->sweep->run->graph->picture.size;
  if (good && measurement->gathered)
    good = band->sweep->run->device.backend->download(
        band->sweep->engine, views.views[0], tile->rect,
        measurement->gathered + (tile->slice * size.height + tile->rect.y) * size.width +
            tile->rect.x,
        size.width, error);
  for (int i = 0; good && !measurement->gathered && i < measurement->image.channels; i++)
    good = band->sweep->run->device.backend->reduce(tile, views.views[i], measurement->report,
                                                    &band->summaries[i], error);
  views_release(tile, &views);
  if (good && band->sweep->keep)
    keep_planes(tile, measurement->image);
  return good;
}

size_t sample_offset(const Band *band, const Target *target, int64_t x, int64_t y) {
  const Layout *layout = &target->layout;
  return target->offset * (size_t)band->rows + (size_t)(y - band->top) * layout_row_bytes(layout) +
         (size_t)(x * layout->channels * layout->depth / 8);
}

static int64_t strips_per_target(const Band *band) {
  return divide_up(band->rows, band->sweep->tiling.strip_rows);
}

static int64_t count_non_finite(const Layout *layout, const Strip *strip) {
  int64_t count = 0;
  for (int64_t y = 0; y < strip->rows; y++) {
    const float *sample = (const float *)(strip->pixels + y * strip->stride);
    for (int64_t x = 0; x < layout->width; x++) {
      bool finite = true;
      for (int i = 0; i < layout->channels; i++)
        finite &= isfinite(*sample++) != 0;
      count += !finite;
    }
  }
  return count;
}

// Points the strip at integers in place of its floats.
static bool quantize_strip(const Layout *layout, Vector vector, Strip *strip, Error *error) {
  static CpuKernel *const kernels[VECTOR_LEVELS] = CPU_LEVELS(pack);
  if (!buffer_reserve(&strip->quantized, layout_row_bytes(layout) * (size_t)strip->rows, error))
    return false;
  const int samples = (int)layout->width * layout->channels;
  cpu_run(kernels[vector], &(Work){.params = &(Pack){.channels = 1, .depth = layout->depth},
                                   .sources = {{(const float *)strip->pixels,
                                                strip->stride / (ptrdiff_t)sizeof(float)}},
                                   .width = samples,
                                   .height = (int)strip->rows,
                                   .target = strip->quantized.data,
                                   .target_stride = samples});
  strip->pixels = strip->quantized.data;
  strip->stride = (ptrdiff_t)layout_row_bytes(layout);
  return true;
}

static bool encode_strip(void *context, int64_t item, int worker, Error *error) {
  Band *band = context;
  const Sweep *sweep = band->sweep;
  const Target *target = &sweep->targets[item / strips_per_target(band)];
  const Writer *writer = &target->writer;
  const int64_t row = item % strips_per_target(band) * sweep->tiling.strip_rows;
  const bool flip = sweep->canvas.flip;

  Strip *strip = (Strip *)band->strips.data + item;
  strip->first_row = band->first_row + row;
  strip->rows = smaller(sweep->tiling.strip_rows, band->rows - row);
  strip->pixels = band->samples +
                  sample_offset(band, target, 0, band->top + (flip ? band->rows - 1 - row : row));
  strip->stride = (flip ? -1 : 1) * (ptrdiff_t)layout_row_bytes(&target->layout);
  if (target->layout.depth != writer->layout.depth) {
    band->non_finite[target - sweep->targets] += count_non_finite(&target->layout, strip);
    if (!quantize_strip(&writer->layout, sweep->run->device.vector, strip, error))
      return false;
  }
  if (!writer->format->encode)
    return true;
  const double start = clock_ms();
  const bool good =
      writer->format->encode(&writer->layout, strip, &sweep->engine->scratch[worker], error);
  band->encode_ns += (int64_t)((clock_ms() - start) * 1e6);
  return good;
}

static int64_t strip_count(const Band *band) {
  const Sweep *sweep = band->sweep;
  return sweep->measurement || sweep->run->mode == RUN_STAGES
             ? 0
             : strips_per_target(band) * sweep->target_count;
}

bool prepare_encoding(Band *band, Task *task, Error *error) {
  while (band->strips.size < (size_t)strip_count(band) * sizeof(Strip))
    if (!buffer_append(&band->strips, &(Strip){0}, sizeof(Strip), error))
      return false;
  *task = (Task){.function = encode_strip, .context = band, .count = strip_count(band)};
  return true;
}

bool append_band(Band *band, Error *error) {
  Sweep *sweep = band->sweep;
  for (int i = 0; sweep->measurement && i < sweep->measurement->image.channels; i++)
    summary_merge(&sweep->measurement->summaries[i], band->summaries[i]);
  for (int i = 0; !sweep->measurement && i < sweep->target_count; i++)
    sweep->targets[i].output->non_finite += band->non_finite[i];
  sweep->run->encode_ms += (double)band->encode_ns * 1e-6;
  for (int64_t item = 0; item < strip_count(band); item++) {
    Writer *writer = &sweep->targets[item / strips_per_target(band)].writer;
    if (!writer->format->append(writer, (const Strip *)band->strips.data + item, error))
      return false;
  }
  return true;
}

void free_band(Band *band) {
  Strip *strips = (Strip *)band->strips.data;
  for (size_t i = 0; i < band->strips.size / sizeof(Strip); i++) {
    buffer_free(&strips[i].quantized);
    buffer_free(&strips[i].encoded);
  }
  buffer_free(&band->strips);
  buffer_free(&band->host);
  gl_free_readback(&band->readback);
}
