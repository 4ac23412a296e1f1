// The host code for shaders/lib/lattice.glsl: exact positions, and the white noise table.
#pragma once

#include "base/random.h"
#include "plan/plan.h"

#include "device/cpu/glsl.h"

#include "lib/lattice.glsl"

enum { WHITE_ENTRIES = 1 << WHITE_BITS };

#define NOISE_RANGE (1 - 0x1p-18) // The sum's range, less a margin for rounding errors.

// Returns a random shift for an octave, in cells. Gradient noise is zero at its lattice points, and
// the shift keeps the zeros of different octaves from lining up.
static inline double lattice_shift(Random *random) {
  return 0.125 + 0.75 * random_unit(random);
}

// Rounds the number of cells to a positive integer if the axis is seamless.
double lattice_cells(bool seamless, double cells);

// Makes an axis that spreads `cells` over `pixels`, and is shifted by `shift` cells, from -1 to 2.
// `cells` is rounded by lattice_cells.
Axis lattice_axis(double cells, int64_t pixels, double shift, bool seamless, uint32_t key);

// Call both for a rectangle, in a node whose `data` is the picture. A seamless axis numbers pixels
// within its period. Any other axis numbers them from 0, so lattice_move advances its start to the
// pixel `first`.
void lattice_place_spans(const Node *node, Rect rect, Span *columns, Span *rows);
void lattice_move(Axis *axis, int64_t first);

// How the table's points x, y, z are distributed. Every entry also has a uniform value in w.
typedef enum {
  ON_CIRCLE,
  ON_SPHERE,
  ON_CUBE_EDGES, // Perlin's twelve gradients, which give more contrast than random directions.
  IN_CUBE,
} Scatter;

// The points are centred on the origin. `size` is their radius, or half the cube's side.
void fill_white_table(vec4 table[WHITE_ENTRIES], Random *random, Scatter scatter, double size);

// Allocates and fills a table, which the graph owns. Returns NULL in a dry run.
const float *white_table(Plan *plan, Random *random, Scatter scatter, double size);
