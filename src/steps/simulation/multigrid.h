// Solves Poisson and Helmholtz equations on a grid with any walls: conjugate gradients,
// preconditioned by a multigrid V-cycle (Tatebe, 1993). Multigrid alone can diverge at narrow gaps.
// The solver runs on every device, with the same number of iterations and the same bits on each.
#pragma once

#include "device/workspace.h"

enum {
  MAX_GRIDS = 16,
  MULTIGRID_MAPS = 12, // A solver's peak memory beside its equations, in maps of their size.
};

#define MULTIGRID_COST 70.0 // Of a typical problem, in the unit of Kernel.cost.

// The Walls of shaders/simulation/lib/walls.glsl, for a workspace's picture.
#define WALLS_OF(space)                                                                            \
  {                                                                                                \
    (space)->wraps & 1 ? -1 : (int)(space)->size.width - 1,                                        \
        (space)->wraps & 2 ? -1 : (int)(space)->size.height - 1                                    \
  }

// For each cell: the sum over its four neighbours of weight * (own value - neighbour's value), plus
// leak * own value, equals the right-hand side. The grid wraps, so a wall is a weight of zero.
typedef struct {
  Map right, down; // The weights to those neighbours.
  Map leak;
} Equations;

typedef struct {
  Equations grids[MAX_GRIDS];   // The finest is first.
  Map per_diagonals[MAX_GRIDS]; // 1 / diagonal, for each grid but the finest.
  int grid_count;
  int expected_iterations; // How many the last problem took.
} Multigrid;

// Prepares a solver, which borrows the maps of the equations. It can then solve many problems.
Multigrid multigrid_start(Workspace *space, Equations equations);

// Iterates until the norm of the residual is under a thousandth of the norm of `yardstick`. Frees
// `right_side` and `yardstick`, and returns the solution. If no cell leaks, the right-hand side
// must sum to zero. Fails the workspace if a value is not finite, or if the iteration does not
// converge.
Map multigrid_solve(Workspace *space, Multigrid *solver, Map right_side, Map yardstick);

// Both of those, for a single problem.
Map multigrid_solve_once(Workspace *space, Equations equations, Map right_side, Map yardstick);
