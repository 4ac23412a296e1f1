// Rescales heights to the range from 1 to 2, where no difference of two heights is a denormal.
// Heights at or below `base` become exactly 1, and all others become greater than 1.
#include "lib/map.glsl"

STRUCT(Rescale) {
  float base, scale;
};

KERNEL(rescale, Rescale, 1) {
  precise float above = flushed(flushed(map_at(0, x, y)) - flushed(p.base));
  precise float height = 1.0f + max(above, 0.0f) * p.scale;
  // NVIDIA's compiler turns `above > 0` into a comparison of the two heights, which skips the flush.
  bool is_above = above >= 1.17549435e-38f; // The smallest normal float.
  return max(height, either(is_above, 1.00000012f, 1.0f));
}
