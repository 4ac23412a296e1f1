// The flow (source 1) that leaves a pixel of the surface (source 0), for each unit of weight; and that
// flow spread a little. Streams that cut only their own pixels would keep to the grid's eight directions.
#include "terrain/lib/terrain.glsl"

MAP_KERNEL(terrain_share, Level, 2) {
  float flow = map_at(1, x, y);
  precise float share = flow * reciprocal(max(outflow_weight(map_at(0, x, y), ring_at(0, x, y)), 1e-15f));
  return two(share, lerp(flow, ring_mean(ring_at(1, x, y)), 0.9f));
}
