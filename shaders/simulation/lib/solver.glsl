// What the kernels of src/steps/simulation/multigrid.c share.
//
// A grid's *edges* are, for each cell, its weight to the right, its weight downwards, and its leak: a
// weight to a fixed zero. Every equation is divided by its *diagonal*, the sum of all its weights,
// which leaves a *stencil* of four shares. Right-hand sides and residuals are divided likewise.
#ifndef SIM_SOLVER_GLSL
#define SIM_SOLVER_GLSL

#include "simulation/lib/field.glsl"

const float DAMPING = 0.8; // The best for Jacobi smoothing on five points.

// A cell that nothing touches has no equation.
float per_diagonal(float value, float diagonal) {
  return diagonal > 0.0 ? value / diagonal : 0.0;
}

// The left-hand side for the unknowns in source 0, given their stencil in source 1 and their leak's
// share in the table. Differences come first, so that a large constant costs no digits.
float left_side(ivec2 at, ivec2 size) {
  Cross cells = cross_at(at, size);
  float here = fetch(0, at).x;
  float side = dot(fetch(1, at), here - around(0, cells));
#ifdef LEAKS
  side += texelFetch(table, at, 0).x * here;
#endif
  return side;
}

// No residual can fall much below the rounding of the values that its problem was made from.
float yardstick(float right_side, float magnitude) {
  return max(abs(right_side), 1e-4 * magnitude);
}

#endif
