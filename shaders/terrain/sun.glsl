// The kernels of src/steps/terrain/sunlight.c. A pixel's crest is the point of a stretch of its ray
// that casts the longest shadow. Sources 0 and 1 hold each crest's height and distance.
#include "terrain/lib/light.glsl"

#define SUN_STEPS 8

STRUCT(SunPass) {
  RayStep steps[SUN_STEPS]; // Each `scale` holds the step's distance, in pixels.
  Ground ground;
  Heading heading;
  float has_crests;   // 0 in a ray's first passes, where each pixel is its own crest, and then 1.
  float slope;        // Of the middle of the sun's disc.
  float sine, cosine; // Of the sun's elevation in a strip's last pass, and otherwise of the level.
  float per_tangent;  // 0.5 / tan(half the strip's angular length).
  float weight;       // The strip's share of the disc, in its last pass. Otherwise 0.
  int continues;      // Whether there is a sum of earlier strips.
};

// Joins the stretches that start at the steps, and returns the crest of them all.
KERNEL(light_crest, SunPass, 2) {
  float tallest = -1e30f, crest_height = 1.0f, crest_distance = 0.0f;
  UNROLLED for (int i = 0; i < SUN_STEPS; i++) {
    float height = map_at_step(0, i);
    precise float distance = p.steps[i].scale + p.has_crests * map_at_step(1, i);
    precise float shadow = (height - 1.0f) * p.ground.relief - distance * p.slope; // Its height here.
    crest_height = shadow > tallest ? height : crest_height;
    crest_distance = shadow > tallest ? distance : crest_distance;
    tallest = max(shadow, tallest);
  }
  return two(crest_height, crest_distance);
}

// Raises the horizon to the crests of the stretches that start at the steps, and returns its slope.
// A strip's last pass instead adds the visible part of the strip to the sum of the earlier strips.
KERNEL(light_sun, SunPass, 1) {
  const int HEIGHTS = 2, HORIZON = 3, EARLIER = 4;
  float here = map_at(HEIGHTS, x, y), best_rise = 0.0f, best_distance = 1.0f;
  UNROLLED for (int i = 0; i < SUN_STEPS; i++) {
    precise float rise = map_at_step(0, i) - here;
    precise float distance = p.steps[i].scale + p.has_crests * map_at_step(1, i);
    precise float own = rise * best_distance, other = best_rise * distance;
    best_rise = own > other ? rise : best_rise;
    best_distance = own > other ? distance : best_distance;
  }
  precise float height = max(best_rise * p.ground.relief, (p.has_crests * map_at(HORIZON, x, y)) * best_distance);
  // The tangent of the angle from the pass's elevation up to the horizon.
  precise float above = (height * p.cosine - best_distance * p.sine) * reciprocal(best_distance * p.cosine + height * p.sine);
  precise float seen = 0.5f - above * p.per_tangent;
  precise float sum = either(p.continues != 0, map_at(EARLIER, x, y), 0.0f) + clamped(seen, 0.0f, 1.0f) * p.weight;
  return either(p.weight > 0.0f, sum, above);
}
