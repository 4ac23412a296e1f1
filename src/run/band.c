// What is done with a band on either processor: where its tiles and samples lie, and how its strips
// are encoded.
#include "run/internal.h"

Tiler band_tiles(const Band *band) {
  const Canvas *canvas = &band->active->canvas;
  const Tiling *tiling = &band->active->sweep->tiling;
  const int64_t height = canvas_height(canvas);
  const int64_t first = band->first_row - band->first_row % tiling->tile_row_height;
  const int64_t rows = smaller(tiling->tile_row_height, height - first);
  const int64_t top = canvas->flip ? height - first - rows : first;
  return (Tiler){{0, top, canvas_width(canvas), rows}, tiling->tile, rect_size(canvas->region)};
}

size_t band_offset(const Band *band, const Target *target, int64_t x, int64_t y) {
  const Layout *layout = &target->samples;
  return target->offset * (size_t)band->rows + (size_t)(y - band->top) * layout_row_bytes(layout) +
         (size_t)(x * layout->channels * layout->depth / 8);
}

static int64_t strip_count(const Band *band) {
  return band_strips_per_target(band) * band->active->sweep->file_count;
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
  if (!buffer_reserve(&strip->quantized, layout_row_bytes(layout) * (size_t)strip->rows, error))
    return false;
  cpu_quantize(vector, (const float *)strip->pixels, strip->stride / (ptrdiff_t)sizeof(float),
               (int)layout->width * layout->channels, (int)strip->rows, layout->depth,
               strip->quantized.data);
  strip->pixels = strip->quantized.data;
  strip->stride = (ptrdiff_t)strip->row_bytes;
  return true;
}

static bool encode_strip(void *context, int64_t item, int worker, Error *error) {
  Band *band = context;
  const ActiveSweep *active = band->active;
  const int64_t height = active->sweep->tiling.strip_height;
  const int64_t strips = divide_up(band->rows, height), index = item / strips;
  const Target *target = &active->sweep->targets[index];
  const int64_t row = item % strips * height;
  const bool flip = active->canvas.flip;

  Strip *strip = (Strip *)band->strips.data + item;
  strip->level = active->sweep->level;
  strip->row_bytes = layout_row_bytes(&target->file);
  strip->first_row = band->first_row + row;
  strip->rows = smaller(height, band->rows - row);
  strip->pixels =
      band->samples + band_offset(band, target, 0, band->top + (flip ? band->rows - 1 - row : row));
  strip->stride = (flip ? -1 : 1) * (ptrdiff_t)layout_row_bytes(&target->samples);
  strip->coded = NULL;
  if (target->coded_row_bytes)
    strip->coded = band->samples + band_offset(band, target, 0, band->top) +
                   (size_t)row * target->coded_row_bytes;
  if (target->samples.depth != target->file.depth) {
    if (strip->level == 0)
      active->files[index]->non_finite += count_non_finite(&target->samples, strip);
    if (!quantize_strip(&target->file, active->run->device.vector, strip, error))
      return false;
  }
  const Format *format = target->output->encoding.format;
  if (!format->encode)
    return true;
  if (!format->encode(&target->file, strip, &active->engine->scratch[worker], error))
    return blame(error, "cannot write %s", (const char *)active->files[index]->path.data);
  return true;
}

static bool encode_strips(Band *band, int worker, Error *error) {
  while (band->strips.size < (size_t)strip_count(band) * sizeof(Strip))
    if (!buffer_append(&band->strips, &(Strip){0}, sizeof(Strip), error))
      return false;
  Task task = {encode_strip, band, strip_count(band)};
  return pool_run(band->active->engine->pool, &task, worker, error);
}

// They follow the files' own targets, in the same order.
static void collect_faults(const Band *band) {
  const Sweep *sweep = band->active->sweep;
  for (int i = sweep->file_count; sweep_is_read_back(sweep) && i < sweep->target_count; i++) {
    const uint8_t *samples = band->samples + band_offset(band, &sweep->targets[i], 0, band->top);
    uint8_t faults = 0;
    for (int64_t at = 0; at < band->rows * canvas_width(&sweep->canvas); at++)
      faults |= samples[at];
    band->active->files[i - sweep->file_count]->faults |= faults;
  }
}

// Where sections overlap, the first has the pixels, so that no two threads store the same.
static void store_in_frame(const Band *band, const Target *target) {
  const ActiveSweep *active = band->active;
  const Canvas *canvas = &active->canvas;
  Frame *frame = &active->run->frames[target->output->index];
  const int64_t overlap = active->run->graph->picture.overlap;
  const int64_t shared_columns = canvas->region.x > frame->region.x ? overlap : 0;
  const int64_t shared_rows = canvas->region.y > frame->region.y ? overlap : 0;
  for (int64_t y = band->top; y < band->top + band->rows; y++)
    for (int64_t x = shared_columns; x < canvas_width(canvas); x += canvas->region.width) {
      const Tile row = tile_at(active, (Rect){x, y, canvas->region.width - shared_columns, 1});
      if (row.slice != NONE && row.rect.y >= canvas->region.y + shared_rows)
        frame_store_row(frame, row.rect, row.slice,
                        (const float *)(band->samples + band_offset(band, target, x, y)));
    }
}

bool band_write(Band *band, bool has_samples, int worker, Error *error) {
  const Sweep *sweep = band->active->sweep;
  if (sweep->target_count == 0)
    return true;
  for (int i = 0; has_samples && band->active->run->frames && i < sweep->target_count; i++)
    if (sweep->targets[i].output->is_shown)
      store_in_frame(band, &sweep->targets[i]);
  if (has_samples)
    collect_faults(band);
  const bool is_encoded = has_samples ? encode_strips(band, worker, error) : false;
  if (!files_write_band(band, is_encoded, worker, error))
    return false;
  return is_encoded == has_samples;
}

void band_free(Band *band) {
  Strip *strips = (Strip *)band->strips.data;
  for (size_t i = 0; i < band->strips.size / sizeof(Strip); i++) {
    buffer_free(&strips[i].quantized);
    buffer_free(&strips[i].encoded);
  }
  buffer_free(&band->strips);
  memory_free(&band->host);
  gl_free_readback(&band->readback);
}
