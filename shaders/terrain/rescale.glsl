// Takes heights into the range from 1 to 2, where no difference of two is a denormal. What lies
// at or below `base` becomes 1, and all else is above that.
#include "lib/map.glsl"

STRUCT(Rescale) {
  float base, scale;
};

KERNEL(rescale, Rescale, 1) {
  precise float above = flushed(flushed(map_at(0, x, y)) - flushed(p.base));
  precise float height = 1.0f + max(above, 0.0f) * p.scale;
  return max(height, either(above > 0.0f, 1.00000012f, 1.0f));
}
