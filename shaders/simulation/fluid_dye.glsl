// Carries the dye of source 0 along. Sources 1 and 2 are the walls and the trace.
#include "simulation/lib/fluid.glsl"

vec4 nearest; // Stands in for an obstacle's own dye, which stays where it is.

vec4 tap(ivec2 at) {
#ifdef OBSTACLES
  return mix(nearest, fetch(0, at), bvec4(fetch(1, at).w));
#else
  return fetch(0, at);
#endif
}

#include "simulation/lib/cubic.glsl"

vec4 kernel(int x, int y) {
  Spot spot = spot_at(ivec2(x, y), fetch(2, ivec2(x, y)).xy);
  nearest = fetch(0, neighbour(spot.cell + ivec2(spot.fraction + 0.5)));
  return interpolate(spot, WRAPS);
}
