// What ground of an albedo (source 1) sends out of its light (source 0). The floor keeps later
// products clear of denormals.
#include "lib/map_kernel.glsl"

STRUCT(Reflect) {
  float least;
};

MAP_KERNEL(light_reflect, Reflect, 1) {
  precise float sent = map_at(0, x, y) * clamped(map_at(1, x, y), 0.0f, 1.0f);
  return one(max(sent, p.least));
}
