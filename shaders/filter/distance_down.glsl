// How far up or down the nearest marked pixel is.
#include "filter/lib/distance.glsl"

PARAMS(Distance)

float kernel(int x, int y) {
  for (int away = 0; away <= p.reach; away++)
    if (is_marked(p, source(0, x, y - away)) || is_marked(p, source(0, x, y + away)))
      return float(away);
  return float(p.far);
}
