// The depth of sediment after a level: what there was (source 2), and the rise from the ground that
// the level started with (source 1) to its surface (source 0).
#include "terrain/lib/terrain.glsl"

MAP_KERNEL(terrain_cover, Level, 1) {
  precise float depth = max(map_at(2, x, y), 0.0f) + (map_at(0, x, y) - map_at(1, x, y));
  return one(either(depth > 1e-9f, depth, 0.0f));
}
