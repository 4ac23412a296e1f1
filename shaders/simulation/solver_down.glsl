// Smooths from zero, and hands what is left to the coarser grid. The sources are the finer grid's
// right-hand side, stencil and diagonal, and this grid's diagonal.
#include "simulation/lib/solver.glsl"

PARAMS(Finer)

float residual(ivec2 cell) {
  ivec2 size = ivec2(p.width, p.height), at = min(cell, size - 1);
  Cross cells = cross_at(at, size);
  float left_over = mix(fetch(0, at).x, dot(fetch(1, at), around(0, cells)), DAMPING);
  return at == cell ? left_over * fetch(2, at).x : 0.0;
}

float kernel(int x, int y) {
  ivec2 at = 2 * ivec2(x, y);
  return per_diagonal(residual(at) + residual(at + ACROSS) + residual(at + DOWN) + residual(at + 1), source(3, x, y));
}
