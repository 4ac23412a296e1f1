// To the direct light (source 0), adds the ground's share of the hemisphere (source 1) times the
// mean of what was gathered from it (source 2, over the weights in source 3). Where the rays found
// next to no ground, what the pixel itself sends out (source 4) stands in.
#include "lib/map_kernel.glsl"

STRUCT(Bounce) {
  float own_weight;
};

MAP_KERNEL(light_bounce, Bounce, 1) {
  precise float weight = map_at(3, x, y) + p.own_weight;
  precise float mean = (map_at(2, x, y) + p.own_weight * map_at(4, x, y)) * reciprocal(weight);
  precise float light = map_at(0, x, y) + map_at(1, x, y) * mean;
  return one(light);
}
