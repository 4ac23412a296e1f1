// How much work a run is, for its progress.
#include "job/sweep.h"

// For progress, a simulation counts as this many sweeps.
#define SIMULATION_SWEEPS 200.0

static double sweep_pixels(const Picture *picture) {
  return (double)picture->size.width * (double)picture->size.height * (double)picture->slices;
}

double simulation_share(const Run *run) {
  return SIMULATION_SWEEPS * sweep_pixels(&run->graph->picture) / run->pixels;
}

double count_pixels(const Run *run) {
  const Picture *picture = &run->graph->picture;
  const Rect tile = tile_rect(picture, 0, 0);
  const int64_t tiles = divide_up(tile_count(picture) - run->share.first, run->share.skip + 1);
  double pixels = 0;
  for (const Measurement *next = run->graph->measurements; next; next = next->next)
    pixels += sweep_pixels(picture) * (next->simulates ? SIMULATION_SWEEPS : 1);
  int in_order[2 * ARRANGEMENTS] = {0};
  for (const Output *output = run->graph->outputs; output; output = output->next)
    if (!output->table && in_order[row_order(output)]++ % MAX_TARGETS == 0)
      pixels += (double)tile.width * (double)tile.height * (double)tiles * (double)picture->slices;
  return pixels;
}
