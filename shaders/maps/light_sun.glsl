// Adds what is seen of an upright strip of the sun's disc, above a ray's horizon (source 1), to
// the strips before it (source 2).
#include "maps/lib/light.glsl"

STRUCT(SunStrip) {
  float top;       // Its slope.
  float per_slope; // 1 over the slopes that it spans.
  float weight;
  int continues;
};

MAP_KERNEL(light_sun, SunStrip, 1) {
  precise float seen = (p.top - map_at(1, x, y)) * p.per_slope;
  precise float sum = either(p.continues != 0, map_at(2, x, y), 0.0f) + clamped(seen, 0.0f, 1.0f) * p.weight;
  return one(sum);
}
