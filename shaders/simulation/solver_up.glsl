// Adds the coarser grid's correction to the first smoothing, and smooths again. The sources are the
// right-hand side, the stencil and that correction.
#include "simulation/lib/solver.glsl"

float guess(ivec2 at) {
  return DAMPING * fetch(0, at).x + fetch(2, at >> 1).x;
}

float kernel(int x, int y) {
  ivec2 at = ivec2(x, y);
  Cross cells = cross_at(at, extent);
  vec4 others = vec4(guess(cells.left), guess(cells.right), guess(cells.up), guess(cells.down));
  return mix(guess(at), fetch(0, at).x + dot(fetch(1, at), others), DAMPING);
}
