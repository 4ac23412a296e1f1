// The first pass: finds the distance to the nearest marked pixel in the same column.
#include "filter/lib/distance.glsl"

PARAMS(Distance)

float kernel(int x, int y) {
  for (int offset = 0; offset <= p.reach; offset++)
    if (is_marked(p, source(0, x, y - offset)) || is_marked(p, source(0, x, y + offset)))
      return float(offset);
  return float(p.far);
}
