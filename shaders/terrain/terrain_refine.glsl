// Adds a level's own detail to the coarser surface. Sources 0 and 1 are the heights and the softness.
// The others are enlarged: the heights (2); the surface, smooth (3) and as its nearest pixel (4); the
// flow (5); and the sediment (6). It gives the ground, and the flow for this level's pixels.
#include "lib/random.glsl"
#include "terrain/lib/terrain.glsl"

MAP_KERNEL(terrain_refine, Level, 2) {
  precise float effort = p.effort * map_at(1, x, y);
  // Four times the pixels drain through a river that is twice as many pixels wide.
  precise float flow = max(map_at(5, x, y) * 2.0f, 1.0f);
  float coarse = map_at(3, x, y);

  // Water and sediment have smoothed away the detail under them.
  precise float smoothing = 0.4f + flow * 0.02f + max(map_at(6, x, y), 0.0f) * (0.3f * p.side);
  precise float detail = (map_at(0, x, y) - map_at(2, x, y)) * reciprocal(1.0f + smoothing * effort);
  // Bumps make gullies branch, where a smooth slope would give parallel ones.
  precise float bump = (unit_value(hash_pair(p.key, to_uint(x), to_uint(y))) - 0.5f) * downhill_slope(coarse, ring_at(3, x, y));
  // Smoothing would dam a river that is one pixel wide.
  precise float river = 1.0f - reciprocal(1.0f + flow * 0.005f);
  precise float ground = coarse + detail + (bump + min(map_at(4, x, y) - coarse, 0.0f) * river) * effort;
  return two(ground, flow);
}
