// The kernels of src/steps/simulation/multigrid.c. Inputs 0 to 2 are a grid's equations. Residuals and
// right-hand sides are stored divided by the diagonal.
#include "simulation/lib/multigrid.glsl"

#define DAMPING 0.8f // The best for Jacobi smoothing on five points.

// ---- The grids ----

// The weight between two coarse cells. The path between their centres crosses half of the first
// cell, the face, and half of the next cell, which add up like resistors in series. So a narrow gap
// keeps its conductance. A wall inside a cell is ignored, since the coarse grid cannot represent
// it.
FORMULA float in_series(float first, float face, float next) {
  precise float resistance = (divided(0.5f, max(first, face)) + divided(0.5f, max(next, face))) + divided(1.0f, face);
  return either(face > 0.0f, divided(1.0f, resistance), 0.0f);
}

// A cell's value, plus that of its neighbour at the given step if the grid has such a cell.
FORMULA float pair_at(MapInput map, Grid grid, int x, int y, int step_x, int step_y) {
  int column = at_most(x + step_x, grid.width - 1), row = at_most(y + step_y, grid.height - 1);
  precise float sum = read_map(map, x, y) + either(column + row > x + y, read_map(map, column, row), 0.0f);
  return sum;
}

// Returns the equations of a grid with half the resolution.
KERNEL(multigrid_coarsen, Grid, 3) {
  const int RIGHT = 0, DOWN = 1, LEAK = 2;
  int left = 2 * x, right = at_most(left + 1, p.width - 1), next_column = right + 1 < p.width ? right + 1 : 0;
  int top = 2 * y, bottom = at_most(top + 1, p.height - 1), next_row = bottom + 1 < p.height ? bottom + 1 : 0;
  float across = in_series(pair_at(map_input(RIGHT), p, left, top, 0, 1), pair_at(map_input(RIGHT), p, right, top, 0, 1), pair_at(map_input(RIGHT), p, next_column, top, 0, 1));
  float down = in_series(pair_at(map_input(DOWN), p, left, top, 1, 0), pair_at(map_input(DOWN), p, left, bottom, 1, 0), pair_at(map_input(DOWN), p, left, next_row, 1, 0));
  precise float leak = pair_at(map_input(LEAK), p, left, top, 1, 0) + either(bottom > top, pair_at(map_input(LEAK), p, left, bottom, 1, 0), 0.0f);
  return three(either(p.width > 2, across, 0.0f), either(p.height > 2, down, 0.0f), leak);
}

KERNEL(multigrid_invert, Grid, 1) {
  return divided(1.0f, diagonal_of(weights_at(x, y), leak_at(x, y)));
}

// ---- The V-cycle ----

// The residual that remains after smoothing once from zero.
FORMULA float smoothed_residual(Cross weights, float leak, float side, Cross sides) {
  precise float own = diagonal_of(weights, leak) * side;
  precise float residual = (1.0f - DAMPING) * own + DAMPING * weighted_sum(weights, sides);
  return residual;
}

#define RESIDUAL_AT(column, row) smoothed_residual(weights_at(column, row), leak_at(column, row), grid_at(3, column, row), cross_at(3, column, row))

// Restricts that residual of the right-hand side in input 3 to the coarser grid, as that grid's right-hand side.
KERNEL(multigrid_down, Grid, 1) {
  const int PER_COARSE_DIAGONAL = 4;
  precise float sum = 0.0f;
  UNROLLED for (int i = 0; i < 4; i++) {
    int column = 2 * x + i % 2, row = at_most(2 * y + i / 2, p.height - 1);
    sum = sum + either((to_int(column < p.width) & to_int(2 * y + i / 2 < p.height)) != 0, RESIDUAL_AT(column, row), 0.0f);
  }
  precise float right_side = sum * map_at(PER_COARSE_DIAGONAL, x, y);
  return stored(right_side);
}

// One iteration on the coarsest grid. Returns the solution and the move.
KERNEL(multigrid_coarsest, Chebyshev, 2) {
  const int RIGHT_SIDE = 3, SOLUTION = 4, MOVE = 5;
  Cross weights = weights_at(x, y);
  return chebyshev_step(p.factors[0], weights, divided(1.0f, diagonal_of(weights, leak_at(x, y))), grid_at(RIGHT_SIDE, x, y), grid_at(SOLUTION, x, y), cross_at(SOLUTION, x, y), grid_at(MOVE, x, y));
}

FORMULA float first_guess(float right_side, float correction) {
  precise float guess = DAMPING * right_side + correction;
  return guess;
}

// Adds the coarser grid's correction to the first smoothing, and smooths again.
FORMULA float smoothed_again(Cross weights, float leak, float side, Cross sides, float correction, Cross corrections) {
  Cross guesses = cross_of(first_guess(sides.left, corrections.left), first_guess(sides.right, corrections.right),
                           first_guess(sides.up, corrections.up), first_guess(sides.down, corrections.down));
  precise float smoothed = side + divided(weighted_sum(weights, guesses), diagonal_of(weights, leak));
  return stored(lerp(first_guess(side, correction), smoothed, DAMPING));
}

KERNEL(multigrid_up, Grid, 1) {
  const int RIGHT_SIDE = 3, COARSE = 4;
  int left = wrap_once(x - 1, p.width) >> 1, right = wrap_once(x + 1, p.width) >> 1;
  int up = wrap_once(y - 1, p.height) >> 1, down = wrap_once(y + 1, p.height) >> 1;
  Cross corrections = cross_of(source_far(COARSE, left, y >> 1), source_far(COARSE, right, y >> 1), source_far(COARSE, x >> 1, up), source_far(COARSE, x >> 1, down));
  return smoothed_again(weights_at(x, y), leak_at(x, y), grid_at(RIGHT_SIDE, x, y), cross_at(RIGHT_SIDE, x, y), source_far(COARSE, x >> 1, y >> 1), corrections);
}

// ---- Conjugate gradients ----

// Returns the first residual, and zeros for the solution and the direction.
KERNEL(multigrid_begin, Grid, 3) {
  const int RIGHT_SIDE = 3;
  return three(stored(divided(grid_at(RIGHT_SIDE, x, y), diagonal_of(weights_at(x, y), leak_at(x, y)))), 0.0f, 0.0f);
}

// Adds a product to a partial sum. Products under 1e-30 become zero, so every term is a multiple of
// one normal float, and no sum is a denormal.
FORMULA float add_product(float sum, float a, float b, bool inside) {
  precise float product = a * b;
  precise float result = sum + either(inside, zero_below(1e-30f, product), 0.0f);
  return result;
}

// Returns partial sums of z r, z A z, z A d and d A d. Here r is the residual, z is the V-cycle's
// correction for it, d is the last direction and A is the matrix of the equations.
KERNEL(multigrid_products, Grid, 4) {
  const int RESIDUAL = 3, CORRECTION = 4, DIRECTION = 5;
  vec4 sums = four(0.0f, 0.0f, 0.0f, 0.0f);
  UNROLLED for (int i = 0; i < SUMMED_ROWS; i++) {
    int row = at_most(SUMMED_ROWS * y + i, p.height - 1);
    bool inside = SUMMED_ROWS * y + i < p.height;
    Cross weights = weights_at(x, row);
    float leak = leak_at(x, row), correction = grid_at(CORRECTION, x, row), direction = grid_at(DIRECTION, x, row);
    float pushed = left_side(weights, leak, direction, cross_at(DIRECTION, x, row));
    precise float residual = grid_at(RESIDUAL, x, row) * diagonal_of(weights, leak);
    sums = four(add_product(sums.x, correction, residual, inside),
                add_product(sums.y, correction, left_side(weights, leak, correction, cross_at(CORRECTION, x, row)), inside),
                add_product(sums.z, correction, pushed, inside), add_product(sums.w, direction, pushed, inside));
  }
  return sums;
}

FORMULA float conjugate(float correction, float direction, float kept) {
  precise float next = correction + kept * direction;
  return next;
}

// Makes the correction conjugate to the last direction, and moves along the result (Notay, "Flexible
// conjugate gradients", 2000). Returns the residual, the solution and the direction.
KERNEL(multigrid_move, Grid, 3) {
  const int RESIDUAL = 3, CORRECTION = 4, DIRECTION = 5, SOLUTION = 6, PRODUCTS = 7;
  float own_curvature = source_far(PRODUCTS, 1, 0), shared_curvature = source_far(PRODUCTS, 2, 0);
  float kept = stored(-divided(shared_curvature, source_far(PRODUCTS, 3, 0)));
  precise float curvature = own_curvature + kept * shared_curvature, rounding = 1e-5f * own_curvature;
  float stride = either(curvature > max(rounding, 1e-30f), divided(source_far(PRODUCTS, 0, 0), curvature), 0.0f);

  Cross weights = weights_at(x, y), corrections = cross_at(CORRECTION, x, y), directions = cross_at(DIRECTION, x, y);
  Cross others = cross_of(conjugate(corrections.left, directions.left, kept), conjugate(corrections.right, directions.right, kept),
                          conjugate(corrections.up, directions.up, kept), conjugate(corrections.down, directions.down, kept));
  float direction = conjugate(grid_at(CORRECTION, x, y), grid_at(DIRECTION, x, y), kept), leak = leak_at(x, y);
  precise float residual = grid_at(RESIDUAL, x, y) - stride * divided(left_side(weights, leak, direction, others), diagonal_of(weights, leak));
  precise float solution = grid_at(SOLUTION, x, y) + stride * direction;
  return three(stored(residual), stored(solution), stored(direction));
}

// Returns partial sums of the squared residual, the squared yardstick, and the squared residual
// divided by the diagonal.
KERNEL(multigrid_norms, Grid, 4) {
  const int RESIDUAL = 3, YARDSTICK = 4;
  vec4 sums = four(0.0f, 0.0f, 0.0f, 0.0f);
  UNROLLED for (int i = 0; i < SUMMED_ROWS; i++) {
    int row = at_most(SUMMED_ROWS * y + i, p.height - 1);
    bool inside = SUMMED_ROWS * y + i < p.height;
    float share = grid_at(RESIDUAL, x, row), size = grid_at(YARDSTICK, x, row);
    precise float residual = share * diagonal_of(weights_at(x, row), leak_at(x, row));
    sums = three(add_product(sums.x, residual, residual, inside), add_product(sums.y, size, size, inside), add_product(sums.z, residual, share, inside));
  }
  return sums;
}
