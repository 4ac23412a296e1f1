// The first flow: from velocities at the cells' centres (sources 0 and 1), or with CURL from a
// potential at their corners. Source 2 is the walls.
#include "simulation/lib/fluid.glsl"

vec4 kernel(int x, int y) {
  ivec2 at = ivec2(x, y);
#ifdef CURL
  float here = fetch(0, at).x;
  vec2 velocity = p.swirl * vec2(here - fetch(0, neighbour(at - DOWN)).x, fetch(0, neighbour(at - ACROSS)).x - here);
#else
  vec2 velocity = 0.5 * vec2(fetch(0, at).x + fetch(0, neighbour(at + ACROSS)).x,
                             fetch(1, at).x + fetch(1, neighbour(at + DOWN)).x);
#endif
  return vec4(velocity * fetch(2, at).xy, 0.0, 0.0);
}
