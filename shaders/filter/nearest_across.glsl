// As distance_across.glsl, but gives the offset of the column that has the nearest marked pixel. The leftmost
// column wins a tie. The result is 0 if no mark is within reach.
#include "filter/lib/distance.glsl"

PARAMS(Distance)

float kernel(int x, int y) {
  int least = p.far * p.far - 1, best = 0;
  for (int offset = 0; offset <= p.reach && offset * offset <= least; offset++) {
    int left = squared_distance(offset, source(0, x - offset, y)), right = squared_distance(offset, source(0, x + offset, y));
    best = left <= min(least, right) ? -offset : right < least ? offset : best;
    least = min(least, min(left, right));
  }
  return float(best);
}
