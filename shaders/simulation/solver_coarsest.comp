// Nearly solves a small grid in one work group, which saves the dispatches of all the coarser ones. It
// is Chebyshev's iteration, a fixed polynomial, as a preconditioner must be. The sources are the
// right-hand side and the stencil.
#include "lib/store.glsl"
#include "simulation/lib/solver.glsl"

#define SIDE SHARED_SIDE
#define RUNS 16 // Threads to a column.
#define RUN (SIDE / RUNS)

layout(local_size_x = SIDE, local_size_y = RUNS) in;

shared float values[2 * SIDE * SIDE]; // Written in turn.

void main() {
  ivec2 first = ivec2(gl_LocalInvocationID.xy) * ivec2(1, RUN);
  vec4 stencils[RUN];
  ivec4 others[RUN];
  float right_sides[RUN], solutions[RUN], moves[RUN];
  // The eigenvalues end at 2. It aims at those from about a whole wave across the grid; conjugate
  // gradients deal with the few below that more cheaply.
  int side = max(extent.x, extent.y), degree = side * 5 / 8;
  float least = min(8.0 / float(side * side), 1.0), middle = 1.0 + 0.5 * least, reach = 1.0 - 0.5 * least;
  for (int i = 0; i < RUN; i++) {
    ivec2 at = min(first + i * DOWN, extent - 1);
    Cross cells = cross_at(at, extent);
    others[i] = ivec4(cells.left.x, cells.right.x, at.x, at.x) + SIDE * ivec4(at.y, at.y, cells.up.y, cells.down.y);
    stencils[i] = fetch(1, at);
    right_sides[i] = fetch(0, at).x;
    solutions[i] = moves[i] = right_sides[i] / middle;
  }

  float ratio = reach / middle;
  for (int turn = 1; turn < degree; turn++) {
    int page = (turn & 1) * SIDE * SIDE;
    for (int i = 0; i < RUN; i++)
      values[page + (first.y + i) * SIDE + first.x] = solutions[i];
    barrier();
    float next = 1.0 / (2.0 * middle / reach - ratio);
    for (int i = 0; i < RUN; i++) {
      ivec4 at = page + others[i];
      float residual = right_sides[i] - solutions[i] + dot(stencils[i], vec4(values[at.x], values[at.y], values[at.z], values[at.w]));
      moves[i] = next * ratio * moves[i] + 2.0 * next / reach * residual;
      solutions[i] += moves[i];
    }
    ratio = next;
  }
  for (int i = 0; i < RUN; i++)
    if (all(lessThan(first + i * DOWN, extent)))
      store(first + i * DOWN, solutions[i]);
}
