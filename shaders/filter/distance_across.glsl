// The distance to the nearest marked pixel, from that within each column.
#include "filter/lib/distance.glsl"

PARAMS(Distance)

float kernel(int x, int y) {
  int least = p.far * p.far;
  for (int away = 0; away <= p.reach && away * away < least; away++)
    least = min(least, squared_distance(away, min(source(0, x - away, y), source(0, x + away, y))));
  return finish_distance(least);
}
