// Starts a level. It takes the ground that comes down from the coarser one (source 0), that one's
// surface (source 1), and the least height of this pixel (source 2) and of the whole map (source 3).
// It gives the bed; a surface that drains and lies above that; and each pixel's grade.
#include "lib/random.glsl"
#include "terrain/lib/terrain.glsl"

// How far the surface starts above the coarser one, in heights for the longest side. A dam that the
// new detail makes higher than this would leave a pit.
#define HEADROOM 64.0f

MAP_KERNEL(terrain_start, Level, 3) {
  float outlet = source_far(3, 0, 0);
  bool is_outlet = map_at(2, x, y) <= outlet;
  // An even grade would lead water over a plain in straight lines.
  float luck = unit_value(hash_pair(p.key + 1u, to_uint(x), to_uint(y)));
  precise float grade = max(p.grade * (0.15f + 2.5f * luck * luck), LEAST_SLOPE);
  precise float above = map_at(1, x, y) + HEADROOM * reciprocal(p.side);
  float bed = max(map_at(0, x, y), outlet);
  return four(either(is_outlet, outlet, bed), either(is_outlet, outlet, max(bed, above)), grade, 0.0f);
}
