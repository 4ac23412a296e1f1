// What each kind of sink does with the pixels of a target. The file sink is in files.c.
#include "run/internal.h"

// Where sections overlap, only the first stores the pixels, so no two threads write the same pixel.
static bool store_in_frame(const Band *band, int index, Strip *strip, int worker, Error *error) {
  (void)worker;
  (void)error;
  const ActiveSweep *active = band->active;
  const Canvas *canvas = &active->canvas;
  Frame *frame = &active->run->frames[active->sweep->targets[index].output->index];
  const int64_t overlap = active->run->graph->picture.overlap;
  const int64_t shared_columns = canvas->region.x > frame->region.x ? overlap : 0;
  const int64_t shared_rows = canvas->region.y > frame->region.y ? overlap : 0;
  for (int64_t i = 0; i < strip->rows; i++) {
    const int64_t y =
        canvas->flip ? canvas_height(canvas) - 1 - strip->first_row - i : strip->first_row + i;
    const float *pixels = (const float *)(strip->pixels + i * strip->stride);
    for (int64_t x = shared_columns; x < canvas_width(canvas); x += canvas->region.width) {
      const Tile row = tile_at(active, (Rect){x, y, canvas->region.width - shared_columns, 1});
      if (row.slice != NONE && row.rect.y >= canvas->region.y + shared_rows)
        frame_store_row(frame, row.rect, row.slice, pixels + x * frame->channels);
    }
  }
  return true;
}

static bool note_faults(const Band *band, int index, Strip *strip, int worker, Error *error) {
  (void)worker;
  (void)error;
  uint8_t faults = 0;
  for (int64_t y = 0; y < strip->rows; y++)
    for (size_t x = 0; x < strip->row_bytes; x++)
      faults |= (strip->pixels + y * strip->stride)[x];
  band->active->run->losses[band->active->sweep->targets[index].output->index].faults |= faults;
  return true;
}

const Sink sinks[SINK_KINDS] = {
    [SINK_FILE] = {files_begin, files_encode, files_append},
    [SINK_WINDOW] = {.take = store_in_frame},
    [SINK_FAULTS] = {.take = note_faults},
};
