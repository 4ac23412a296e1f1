// Loose material settles on the ground (source 0): scree under what is too steep, if that is soft
// (source 1), and silt in gentle hollows.
#include "terrain/lib/terrain.glsl"

#define SILT_SLOPE 7.0f // The steepest that silt lies on, in heights for the longest side.

MAP_KERNEL(terrain_settle, Level, 1) {
  float here = map_at(0, x, y);
  Ring heights = ring_at(0, x, y);
  float down = downhill_slope(here, heights);
  precise float scree = max(uphill_slope(here, heights) - p.talus, 0.0f) - max(down - p.talus, 0.0f);
  precise float silt = max(ring_mean(heights) - here, 0.0f) * max(1.0f - down * (p.side * (1.0f / SILT_SLOPE)), 0.0f);
  precise float settled = here + (scree * 0.15f + silt * 0.8f) * (p.effort * map_at(1, x, y));
  return one(settled);
}
