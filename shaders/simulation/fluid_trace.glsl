// Where each cell's fluid was a step ago, by the midpoint rule, as an offset in cells; and its curl.
// Source 1 is the walls.
#include "simulation/lib/fluid.glsl"

#define FARTHEST 128.0 // Cells that fluid moves in a step, among obstacles.

float velocity_near(ivec2 at, vec2 offset, int axis) {
  ivec2 along = axis == 0 ? ACROSS : DOWN, wraps = max(along, WRAPS);
  Spot spot = spot_at(at, offset - 0.5 * vec2(along));
  ivec2 low = inside(spot.cell, wraps), high = inside(spot.cell + 1, wraps);
  vec2 rows = mix(vec2(fetch(0, low)[axis], fetch(0, ivec2(low.x, high.y))[axis]),
                  vec2(fetch(0, ivec2(high.x, low.y))[axis], fetch(0, high)[axis]), spot.fraction.x);
  return mix(rows.x, rows.y, spot.fraction.y);
}

// Nothing may jump a thin wall, so the path is walked in half cells.
vec2 stop_at_obstacles(ivec2 at, vec2 offset) {
  offset *= min(1.0, FARTHEST / max(length(offset), 1.0));
  float parts = max(ceil(2.0 * length(offset)), 1.0), clear = 0.0;
  while (clear < parts && fetch(1, neighbour(spot_at(at, offset * (clear + 1.0) / parts + 0.5).cell)).w > 0.0)
    clear++;
  return offset * clear / parts * fetch(1, at).w;
}

vec4 kernel(int x, int y) {
  ivec2 at = ivec2(x, y);
  vec2 halfway = -0.5 * p.stride * centre_velocity(at);
  vec2 offset = -p.stride * vec2(velocity_near(at, halfway, 0), velocity_near(at, halfway, 1));
  float curl = 0.0;
#ifdef OBSTACLES
  offset = stop_at_obstacles(at, offset);
#endif
#ifdef CONFINED
  curl = 0.5 * (centre_velocity(neighbour(at + ACROSS)).y - centre_velocity(neighbour(at - ACROSS)).y -
                centre_velocity(neighbour(at + DOWN)).x + centre_velocity(neighbour(at - DOWN)).x);
#endif
  return vec4(offset, curl, 0.0);
}
