#include <math.h>

#include "steps/noise/lattice.h"

// A position in cells, in 64.64 fixed point. Negative values wrap, as in the kernels.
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

double lattice_cells(bool seamless, double cells) {
  return seamless ? fmax(1, floor(cells + 0.5)) : cells;
}

Axis lattice_axis(double cells, int64_t pixels, double shift, bool seamless, uint32_t key) {
  cells = lattice_cells(seamless, cells);
  const Fixed step = to_fixed(cells) / (Fixed)pixels;
  Axis axis = {
      .step_low = (uint)step,
      .step_fraction = (uint)(step >> 32),
      .step_cell = (uint)(step >> 64),
      .period = seamless ? (uint)cells : 0,
      .key = key,
      .inverse_period = seamless ? (float)(1 / cells) : 0,
  };
  const Fixed start = step / 2 + to_fixed(shift), period = (Fixed)axis.period << 64;
  set_start(&axis, seamless ? (start + period) % period : start);
  return axis;
}

static Span span_from(int64_t first, int64_t pixels, bool seamless) {
  return seamless ? (Span){.first = (int)modulo(first, pixels), .size = (int)pixels}
                  : (Span){.first = 0, .size = INT32_MAX};
}

void lattice_place_spans(const Node *node, Rect rect, Span *columns, Span *rows) {
  const Picture *picture = node->data;
  *columns = span_from(rect.x, picture->size.width, picture->seamless);
  *rows = span_from(rect.y, picture->size.height, picture->seamless);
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
static vec4 random_point(Random *random, Scatter scatter, double size) {
  for (;;) {
    const double x = 2 * random_unit(random) - 1, y = 2 * random_unit(random) - 1;
    const double z = scatter == ON_CIRCLE ? 0 : 2 * random_unit(random) - 1;
    const double length = scatter == IN_CUBE ? 1 : sqrt(x * x + y * y + z * z);
    if (length > 0.01 && length <= 1)
      return (vec4){(float)(x / length * size), (float)(y / length * size),
                    (float)(z / length * size)};
  }
}

static vec4 cube_edge(int index) {
  static const vec4 edges[] = {{1, 1, 0}, {1, -1, 0}, {1, 0, 1}, {1, 0, -1}, {0, 1, 1}, {0, 1, -1}};
  return edges[index % COUNT(edges)];
}

void fill_white_table(vec4 table[WHITE_ENTRIES], Random *random, Scatter scatter, double size) {
  // Each point is followed by its opposite, so that the table's mean is zero.
  for (int i = 0; i < WHITE_ENTRIES; i++) {
    if (i % 2)
      table[i] = (vec4){-table[i - 1].x, -table[i - 1].y, -table[i - 1].z};
    else
      table[i] = scatter == ON_CUBE_EDGES ? cube_edge(i / 2) : random_point(random, scatter, size);
    table[i].w = (float)random_unit(random);
  }
}

const float *white_table(Plan *plan, Random *random, Scatter scatter, double size) {
  vec4 *table = plan->dry_run ? NULL : graph_copy(&plan->graph, NULL, WHITE_ENTRIES * sizeof(vec4));
  if (table)
    fill_white_table(table, random, scatter, size);
  return (const float *)table;
}
