// Backward Euler for the velocity along AXIS, as a problem for the solver, in three parts:
//
//   EDGES    from the walls (source 0). The fourth value is the part of the leak that goes to walls.
//   PROBLEM  from the flow (0), those edges (1) and their diagonal (2).
//   neither  adds the solution (2) to the flow (0), within the walls (1).
#include "simulation/lib/fluid.glsl"
#include "simulation/lib/solver.glsl"

#ifndef AXIS
#define AXIS 0
#endif

#if defined(EDGES)
float face_at(ivec2 at) {
  return wrapped(at, extent * WRAPS) == neighbour(at) ? fetch(0, neighbour(at))[AXIS] : 0.0;
}

// Fluid sticks to walls. One that faces the velocity is a cell away, and one beside it half a cell.
vec4 kernel(int x, int y) {
  ivec2 at = ivec2(x, y);
  vec2 after = vec2(face_at(at + ACROSS), face_at(at + DOWN)), before = vec2(face_at(at - ACROSS), face_at(at - DOWN));
  vec2 walls = 2.0 - after - before;
  float friction = walls[AXIS] + 2.0 * walls[1 - AXIS];
  return face_at(at) * vec4(after, friction + p.inertia, friction);
}
#elif defined(PROBLEM)
vec4 kernel(int x, int y) {
  ivec2 at = ivec2(x, y);
  Cross cells = cross_at(at, extent);
  vec4 edges = fetch(1, at), weights = vec4(fetch(1, cells.left).x, edges.x, fetch(1, cells.up).y, edges.y);
  vec4 others = vec4(fetch(0, cells.left)[AXIS], fetch(0, cells.right)[AXIS], fetch(0, cells.up)[AXIS], fetch(0, cells.down)[AXIS]);
  float here = fetch(0, at)[AXIS], lid = AXIS == 0 && y == 0 ? 2.0 * p.lid : 0.0;
  float pull = per_diagonal(dot(weights, others - here) - edges.w * here + lid, fetch(2, at).x);
  return vec4(pull, 0.0, 0.0, yardstick(pull, 0.01 * abs(here)));
}
#else
vec4 kernel(int x, int y) {
  ivec2 at = ivec2(x, y);
  vec4 flow = fetch(0, at);
  flow[AXIS] += fetch(1, at)[AXIS] * fetch(2, at).y;
  return flow;
}
#endif
