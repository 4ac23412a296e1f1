// Adds the sky above a ray's horizon (source 1) to that of the rays before it (source 2).
#include "terrain/lib/light.glsl"

STRUCT(SkySector) {
  Heading heading;
  int continues;
};

MAP_KERNEL(light_sky, SkySector, 1) {
  float ground = slope_along(gradient_at(x, y, p.heading.relief), p.heading.x, p.heading.y);
  precise float sum = either(p.continues != 0, map_at(2, x, y), 0.0f) + open_share(max(map_at(1, x, y), ground), ground);
  return one(sum);
}
