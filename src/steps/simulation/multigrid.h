// Solves Poisson and Helmholtz equations on a grid with any walls: conjugate gradients,
// preconditioned by a multigrid V-cycle (Tatebe, 1993). Multigrid alone can diverge at narrow gaps.
// shaders/simulation/lib/solver.glsl describes the fields.
#pragma once

#include "steps/simulation/simulation.h"

enum { MAX_LEVELS = 24 };

typedef struct {
  Field stencil, diagonal, right_side, correction;
} Level;

typedef struct {
  Level levels[MAX_LEVELS]; // The finest first.
  int level_count;
  Field sums[MAX_LEVELS];
  int sum_count;
  PingPong state, move;
  Field leak;   // Of the finest level, if it has any.
  int expected; // Iterations, going by the last problem.
} Multigrid;

// `leaks` says whether any of the edges do.
void multigrid_start(Workspace *space, Multigrid *solver, Field edges, bool leaks);

// A problem's texels are (right-hand side, 0, 0, yardstick). This iterates until the residual is
// under a thousandth of the yardstick, and returns a field with the solution in its second channel.
Field multigrid_solve(Workspace *space, Multigrid *solver, Field problem);
