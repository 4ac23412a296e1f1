// Where the tiles and samples of a band lie, and how its strips reach their sinks.
#include <stdlib.h>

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

// A task whose items are the strips of all the targets.
static bool take_strip(void *context, int64_t item, int worker, Error *error) {
  Band *band = context;
  const ActiveSweep *active = band->active;
  const int64_t height = active->sweep->tiling.strip_height;
  const int64_t per_target = divide_up(band->rows, height);
  const int index = (int)(item / per_target);
  const Target *target = &active->sweep->targets[index];
  const int64_t row = item % per_target * height;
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
  return sinks[target->sink].take(band, index, strip, worker, error);
}

static bool take_strips(Band *band, int worker, Error *error) {
  const int64_t count = band_strips_per_target(band) * band->active->sweep->target_count;
  while (band->strips.size < (size_t)count * sizeof(Strip))
    if (!buffer_append(&band->strips, &(Strip){0}, sizeof(Strip), error))
      return false;
  Task task = {take_strip, band, count};
  return pool_run(band->active->engine->pool, &task, worker, error);
}

// A task whose items are the targets.
static bool append_target(void *context, int64_t item, int worker, Error *error) {
  (void)worker;
  const Band *band = context;
  const Sink *sink = &sinks[band->active->sweep->targets[item].sink];
  return sink->append ? sink->append(band, (int)item, error) : true;
}

// Returns NULL if the next band in order is not encoded yet. The caller holds the sweep's lock.
static Band *take_next_band(ActiveSweep *active) {
  for (Band **link = &active->encoded; *link; link = &(*link)->next_encoded) {
    Band *band = *link;
    if (band->active->rows_before + band->first_row == active->rows_written) {
      *link = band->next_encoded;
      return band;
    }
  }
  return NULL;
}

// Appends bands to their files in order, without waiting: a band that is ready early is left for
// the thread that appends the band before it. Bands retire in order, so a band has always been
// appended by the time it retires.
static bool append_in_order(Band *band, bool is_encoded, int worker, Error *error) {
  ActiveSweep *active = band->active->first;
  bool good = true;
  lock_acquire(&active->lock);
  active->broken |= !is_encoded;
  band->next_encoded = active->encoded;
  active->encoded = band;
  for (Band *next; !active->broken && (next = take_next_band(active));) {
    lock_release(&active->lock);
    Task task = {append_target, next, next->active->sweep->target_count};
    good = pool_run(active->engine->pool, &task, worker, error);
    lock_acquire(&active->lock);
    active->rows_written += next->rows;
    active->broken |= !good;
  }
  lock_release(&active->lock);
  return good;
}

bool band_write(Band *band, bool has_samples, int worker, Error *error) {
  if (band->active->sweep->target_count == 0)
    return true;
  const bool is_encoded = has_samples ? take_strips(band, worker, error) : false;
  if (!append_in_order(band, is_encoded, worker, error))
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
  free(band);
}
