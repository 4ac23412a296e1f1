// Adds what is seen of an upright strip of the sun's disc, above a ray's horizon (source 1), to
// the strips before it (source 2).
#include "terrain/lib/light.glsl"

STRUCT(SunStrip) {
  float sine, cosine; // Of the elevation of its middle.
  float per_tangent;  // Half, over the tangent of half its length.
  float weight;
  int continues;
};

MAP_KERNEL(light_sun, SunStrip, 1) {
  // The tangent of the angle from the middle up to the horizon.
  float slope = map_at(1, x, y);
  precise float above = (slope * p.cosine - p.sine) * reciprocal(p.cosine + slope * p.sine);
  precise float seen = 0.5f - above * p.per_tangent;
  precise float sum = either(p.continues != 0, map_at(2, x, y), 0.0f) + clamped(seen, 0.0f, 1.0f) * p.weight;
  return one(sum);
}
