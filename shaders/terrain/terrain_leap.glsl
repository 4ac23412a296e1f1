// Doubles the stretch of river that each pixel knows of. A stretch is four maps: the column and row of its
// end, the lowest surface from which water gets past its bed, and the least rise from its end to the pixel.
#include "terrain/lib/terrain.glsl"

MAP_KERNEL(terrain_leap, Level, 4) {
  int column = to_int(map_at(0, x, y)), row = to_int(map_at(1, x, y));
  precise float past_next = source_far(2, column, row) + map_at(3, x, y);
  precise float rise = source_far(3, column, row) + map_at(3, x, y);
  return four(source_far(0, column, row), source_far(1, column, row), max(map_at(2, x, y), past_next), rise);
}
