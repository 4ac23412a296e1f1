// The dye of source 2; or the VELOCITY, or that as a FLOW_MAP. Source 1 is the walls.
#include "simulation/lib/fluid.glsl"

// Each component is smoothed across its own direction, as centring smoothed it along. Central
// differences of the result then have as little divergence as the faces.
vec2 smooth_velocity(ivec2 at) {
  vec2 before = vec2(centre_velocity(neighbour(at - DOWN)).x, centre_velocity(neighbour(at - ACROSS)).y);
  vec2 after = vec2(centre_velocity(neighbour(at + DOWN)).x, centre_velocity(neighbour(at + ACROSS)).y);
  return (0.5 * centre_velocity(at) + 0.25 * (before + after)) * fetch(1, at).w;
}

vec4 kernel(int x, int y) {
  ivec2 at = ivec2(x, y);
#if defined(VELOCITY)
  return vec4(smooth_velocity(at), 0.0, 0.0);
#elif defined(FLOW_MAP)
  return vec4(0.5 + 0.5 * smooth_velocity(at), 0.0, 0.0);
#else
  return fetch(2, at);
#endif
}
