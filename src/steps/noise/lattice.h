// The host's side of shaders/lib/lattice.glsl: exact positions, and the white noise table.
#pragma once

#include "base/random.h"
#include "plan/plan.h"

#include "device/cpu/glsl.h"

#include "lib/lattice.glsl"

enum { WHITE_ENTRIES = 1 << WHITE_BITS };

#define NOISE_RANGE (1 - 0x1p-18) // What all octaves may span. The rest is room for rounding.

// Gradient noise is zero on its lattice points, so each octave is shifted by this many cells, to
// keep those from lining up.
static inline double lattice_shift(Random *random) {
  return 0.125 + 0.75 * random_unit(random);
}

// A seamless axis has a whole number of them.
double lattice_cells(bool seamless, double cells);

// Lays `cells` over `pixels`, with pixel 0's centre at half a pixel plus `shift` cells, from -1
// to 2. A seamless axis takes the nearest whole count of cells.
Axis lattice_axis(double cells, int64_t pixels, double shift, bool seamless, uint32_t key);

// For a rectangle that starts at pixel `first`. A seamless axis numbers pixels within its period.
// An endless one numbers them from 0, and must be moved to `first`.
Span lattice_span(int64_t first, int64_t pixels, bool seamless);
void lattice_move(Axis *axis, int64_t first);

// What the entries hold in x, y and z. All have a uniform value in w.
typedef enum {
  ON_CIRCLE,
  ON_SPHERE,
  ON_CUBE_EDGES, // Perlin's twelve, which use more of their range than a sphere's directions do.
  IN_CUBE,
} Scatter;

// Points are about the origin, and `size` is their radius or their cube's.
void fill_white_table(vec4 table[WHITE_ENTRIES], Random *random, Scatter scatter, double size);

// Such a table, which the graph owns. A dry run has none.
const float *white_table(Plan *plan, Random *random, Scatter scatter, double size);
