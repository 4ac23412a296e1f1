// The second pass: finds the distance to the nearest marked pixel, given the distances within each column.
#include "filter/lib/distance.glsl"

PARAMS(Distance)

float kernel(int x, int y) {
  int least = p.far * p.far;
  for (int offset = 0; offset <= p.reach && offset * offset < least; offset++)
    least = min(least, squared_distance(offset, min(source(0, x - offset, y), source(0, x + offset, y))));
  return finish_distance(least);
}
