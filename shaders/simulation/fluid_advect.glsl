// Carries the flow along itself. Sources 1 and 2 are the walls and the trace.
#include "simulation/lib/fluid.glsl"

vec4 tap(ivec2 at) {
  return fetch(0, at);
}

#include "simulation/lib/cubic.glsl"

// Vorticity confinement (Fedkiw, Stam and Jensen, "Visual simulation of smoke", 2001). The force is
// capped, or with a long step it would feed on itself without end.
vec2 confinement(ivec2 at) {
  vec2 towards = vec2(abs(fetch(2, neighbour(at + ACROSS)).z) - abs(fetch(2, neighbour(at - ACROSS)).z),
                      abs(fetch(2, neighbour(at + DOWN)).z) - abs(fetch(2, neighbour(at - DOWN)).z));
  return p.vorticity * clamp(fetch(2, at).z, -0.25, 0.25) * vec2(towards.y, -towards.x) / (length(towards) + 1e-12);
}

float advected(ivec2 at, int axis) {
  ivec2 along = axis == 0 ? ACROSS : DOWN, next = neighbour(at + along);
  Spot spot = spot_at(at, 0.5 * (fetch(2, at).xy + fetch(2, next).xy));
  float velocity = interpolate(spot, max(along, WRAPS))[axis];
#ifdef CONFINED
  velocity += 0.5 * p.dt * (confinement(at) + confinement(next))[axis];
#endif
  return velocity;
}

vec4 kernel(int x, int y) {
  ivec2 at = ivec2(x, y);
  return vec4(vec2(advected(at, 0), advected(at, 1)) * fetch(1, at).xy, fetch(0, at).z, 0.0);
}
