// The projection, which starts from the last step's pressure. Source 1 is the walls.
//
//   PROBLEM  the divergence that this pressure leaves, with all of it as the yardstick. Source 2 is the
//            solver's diagonal.
//   else     takes the gradient of that pressure and of the solution (2) from the flow. With FORGET the
//            pressure is then dropped.
#include "simulation/lib/fluid.glsl"
#include "simulation/lib/solver.glsl"

// The two are subtracted one after the other: their sum would round the solution's last digits away.
vec2 pushed(ivec2 at) {
  Cross cells = cross_at(at, extent);
  vec3 flow = fetch(0, at).xyz;
  return flow.xy - fetch(1, at).xy * (vec2(fetch(0, cells.right).z, fetch(0, cells.down).z) - flow.z);
}

vec4 kernel(int x, int y) {
  ivec2 at = ivec2(x, y);
  Cross cells = cross_at(at, extent);
#ifdef PROBLEM
  vec2 left = vec2(pushed(cells.left).x, pushed(cells.up).y) - pushed(at);
  vec2 whole = vec2(fetch(0, cells.left).x, fetch(0, cells.up).y) - fetch(0, at).xy;
  float magnitude = dot(abs(fetch(0, at).xy), vec2(1.0));
  return vec4(left.x + left.y, 0.0, 0.0, yardstick(whole.x + whole.y, magnitude)) * per_diagonal(1.0, fetch(2, at).x);
#else
  float solution = fetch(2, at).y, pressure = fetch(0, at).z + solution;
  vec2 gradient = vec2(fetch(2, cells.right).y, fetch(2, cells.down).y) - solution;
#ifdef FORGET
  pressure = 0.0;
#endif
  return vec4(pushed(at) - fetch(1, at).xy * gradient, pressure, 0.0);
#endif
}
