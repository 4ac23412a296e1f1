// Helpers for the kernels of src/steps/simulation/multigrid.c, and for callers that set up a
// problem.
//
// A grid's equations are three maps: each cell's weight to the cell on its right, its weight to the
// cell below, and its leak, which is a weight to a fixed zero. The grid always wraps, so a wall is
// a weight of zero. A cell's diagonal is the sum of all its weights.
#ifndef MULTIGRID_GLSL
#define MULTIGRID_GLSL

#include "simulation/lib/small.glsl"

#define COARSEST_SIDE 32 // The longest side of a grid that is solved without a coarser one.
#define SUMMED_ROWS 4    // How many rows the first level of a sum adds up.

STRUCT(Grid) {
  int width, height; // Of the equations.
};

// A value for each of a cell's four neighbours.
STRUCT(Cross) {
  float left, right, up, down;
};

FORMULA Cross cross_of(float left, float right, float up, float down) {
  Cross values;
  values.left = left;
  values.right = right;
  values.up = up;
  values.down = down;
  return values;
}

// These need a `p` with a width and a height. The equations are inputs 0, 1 and 2.
#define grid_at(index, x, y) map_sized(index, x, y, p.width, p.height)
#define cross_at(index, x, y) cross_of(grid_at(index, (x) - 1, y), grid_at(index, (x) + 1, y), grid_at(index, x, (y) - 1), grid_at(index, x, (y) + 1))
#define weights_at(x, y) cross_of(grid_at(0, (x) - 1, y), grid_at(0, x, y), grid_at(1, x, (y) - 1), grid_at(1, x, y))
#define leak_at(x, y) grid_at(2, x, y)

FORMULA float weighted_sum(Cross weights, Cross values) {
  precise float sum = (weights.left * values.left + weights.right * values.right) + (weights.up * values.up + weights.down * values.down);
  return sum;
}

FORMULA float diagonal_of(Cross weights, float leak) {
  precise float diagonal = ((weights.left + weights.right) + (weights.up + weights.down)) + leak;
  return diagonal;
}

// Returns zero unless the divisor is positive. A cell whose diagonal is zero has no equation.
FORMULA float divided(float value, float divisor) {
  precise float result = value * reciprocal(max(divisor, 1e-30f));
  return either(divisor > 0.0f, result, 0.0f);
}

// The left-hand side of a cell's equation. Differences are taken first, so that a large constant in
// the unknowns costs no precision.
FORMULA float left_side(Cross weights, float leak, float here, Cross others) {
  precise float left = here - others.left, right = here - others.right, up = here - others.up, down = here - others.down;
  precise float side = weighted_sum(weights, cross_of(left, right, up, down)) + leak * here;
  return side;
}

// The value that a cell's residual is compared with. `size` is the magnitude of the values that the
// right-hand side was computed from. No residual can fall much below their rounding error.
FORMULA float yardstick(float right_side, float size) {
  precise float floor_of_rounding = 1e-4f * size;
  return stored(max(floor_of_rounding, magnitude(right_side)));
}

// ---- Chebyshev's iteration, for the coarsest grid ----

#define MOST_FACTORS (COARSEST_SIDE * 5 / 8 - 1)

// The coefficients of one iteration, whose move is `keep` times the last move, plus `gain` times
// the residual.
STRUCT(Factors) {
  float scale; // Scales the last solution and move, which both start as the right-hand side.
  float keep, gain;
  int unused;
};

STRUCT(Chebyshev) {
  Factors factors[MOST_FACTORS];
  int width, height;
  int iterations; // The tuned shader runs them all. The plain kernel runs only the first.
};

// Returns the solution and the move.
FORMULA vec4 chebyshev_step(Factors factors, Cross weights, float per_diagonal, float right_side, float solution, Cross others, float move) {
  precise float residual = right_side + factors.scale * (weighted_sum(weights, others) * per_diagonal - solution);
  precise float next_move = (factors.keep * factors.scale) * move + factors.gain * residual;
  precise float next = factors.scale * solution + next_move;
  return two(stored(next), stored(next_move));
}

#endif
