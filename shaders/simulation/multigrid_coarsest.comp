// The tuned version of multigrid_coarsest. It runs all the iterations in one work group, with a
// thread for each cell.
// Variants: OUTPUTS=1
#include "lib/store.glsl"
#include "simulation/lib/multigrid.glsl"

PARAMS(Chebyshev)

layout(local_size_x = COARSEST_SIDE, local_size_y = COARSEST_SIDE) in;

shared float solutions[2][COARSEST_SIDE][COARSEST_SIDE]; // Double-buffered.

void main() {
  const int RIGHT_SIDE = 3;
  ivec2 own = ivec2(gl_LocalInvocationID.xy), at = min(own, extent - 1);
  ivec2 before = (at + extent - 1) % extent, after = (at + 1) % extent;
  Cross weights = weights_at(at.x, at.y);
  float per_diagonal = divided(1.0, diagonal_of(weights, leak_at(at.x, at.y))), right_side = grid_at(RIGHT_SIDE, at.x, at.y);
  vec2 state = vec2(right_side);
  for (int i = 0; i < p.iterations; i++) {
    int page = i & 1;
    solutions[page][own.y][own.x] = state.x;
    barrier();
    Cross others = cross_of(solutions[page][at.y][before.x], solutions[page][at.y][after.x], solutions[page][before.y][at.x], solutions[page][after.y][at.x]);
    state = chebyshev_step(p.factors[i], weights, per_diagonal, right_side, state.x, others, state.y).xy;
  }
  if (own == at)
    store(at, state.x);
}
