// Lowers the surface (source 0) towards the bed (source 1), as far as it then still drains with the
// grade of source 2. Repeated, this fills every pit to its brim (Planchon and Darboux, 2002).
#include "terrain/lib/terrain.glsl"

MAP_KERNEL(terrain_fill, Level, 1) {
  float here = map_at(0, x, y);
  Ring heights = ring_at(0, x, y);
  float sunk = min(here, max(map_at(1, x, y), lowest_draining(heights, map_at(2, x, y))));
  // An enlarged surface has level steps, which the least rise tilts towards their lower side.
  precise float risen = here + LEAST_SLOPE;
  float tilted = either(here > SEA_LEVEL && lowest_draining(heights, 0.0f) == here, risen, sunk);
  return one(either(is_open_edge(p, x, y), min(here, map_at(1, x, y)), tilted));
}
