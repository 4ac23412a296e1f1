#include <math.h>

#include "graph/lattice.h"

// Cells, with 64 bits on each side of the point. Negative values wrap, as in the kernels.
__extension__ typedef unsigned __int128 Fixed;

static Fixed to_fixed(double cells) {
  const Fixed magnitude = (Fixed)(fabs(cells) * 0x1p64);
  return cells < 0 ? -magnitude : magnitude;
}

static void set_start(Axis *axis, Fixed start) {
  axis->start_low = (uint)start;
  axis->start_fraction = (uint)(start >> 32);
  axis->start_cell = (uint)(start >> 64);
  axis->start_high = (uint)(start >> 96);
}

Axis lattice_axis(double cells, int64_t pixels, double shift, bool seamless, uint32_t key) {
  if (seamless)
    cells = fmax(1, floor(cells + 0.5));
  const Fixed step = to_fixed(cells) / (Fixed)pixels;
  Axis axis = {
      .step_low = (uint)step,
      .step_fraction = (uint)(step >> 32),
      .step_cell = (uint)(step >> 64),
      .period = seamless ? (uint)cells : 0,
      .key = key,
  };
  const Fixed start = step / 2 + to_fixed(shift), period = (Fixed)axis.period << 64;
  set_start(&axis, seamless ? (start + period) % period : start);
  return axis;
}

Span lattice_span(int64_t first, int64_t pixels, bool seamless) {
  return seamless ? (Span){.first = (int)modulo(first, pixels), .size = (int)pixels}
                  : (Span){.first = 0, .size = INT32_MAX};
}

void lattice_move(Axis *axis, int64_t first) {
  if (axis->period)
    return;
  const Fixed step =
      (Fixed)axis->step_cell << 64 | (Fixed)axis->step_fraction << 32 | axis->step_low;
  const Fixed start = (Fixed)axis->start_high << 96 | (Fixed)axis->start_cell << 64 |
                      (Fixed)axis->start_fraction << 32 | axis->start_low;
  set_start(axis, start + step * (Fixed)first);
}

// Rejection sampling needs no sine, whose last bit varies between C libraries.
static vec4 random_direction(Random *random) {
  for (;;) {
    const double x = 2 * random_unit(random) - 1, y = 2 * random_unit(random) - 1;
    const double length = sqrt(x * x + y * y);
    if (length > 0.01 && length <= 1)
      return (vec4){.x = (float)(x / length), .y = (float)(y / length)};
  }
}

const float *white_table(Graph *graph, Random *random) {
  vec4 *table = graph_keep(graph, NULL, WHITE_ENTRIES * sizeof(vec4));
  // Each direction comes with its opposite, so that they favour no side.
  for (int i = 0; table && i < WHITE_ENTRIES; i++) {
    table[i] = i % 2 ? (vec4){.x = -table[i - 1].x, .y = -table[i - 1].y, .z = -table[i - 1].z}
                     : random_direction(random);
    table[i].w = (float)random_unit(random);
  }
  return (const float *)table;
}
