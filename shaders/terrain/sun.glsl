// The kernels of src/steps/terrain/sunlight.c. A pixel's crest is the point of a stretch of its ray
// that casts the longest shadow. One float holds a crest: its upper bits are the height of that shadow
// at the pixel, from 1 to 2, and its lowest 7 bits are the crest's distance.
#include "terrain/lib/light.glsl"

// A pixel takes these steps over the heights themselves, one pixel apart. With 16, the sun's error
// beside towers nearly doubles.
#define NEAR_STEPS 32
#define SUN_STEPS 8

#define DISTANCE_BITS 0x7Fu

FORMULA float without_distance(float crest) {
  return uintBitsToFloat(floatBitsToUint(crest) & ~DISTANCE_BITS);
}

STRUCT(NearSun) {
  RayStep steps[NEAR_STEPS];
  Ground ground;
  Heading heading;
};

// Returns the slope of the horizon within those steps, which is at least level.
KERNEL(light_near_sun, NearSun, 1) {
  float here = map_at(0, x, y);
  precise float horizon = 0.0f;
  UNROLLED for (int i = 0; i < NEAR_STEPS; i++)
    horizon = max(horizon, (map_at_step(0, i) - here) * p.steps[i].scale);
  return horizon;
}

// Source 0 holds the crests, or the heights, where each pixel is its own crest.
STRUCT(SunPass) {
  RayStep steps[SUN_STEPS]; // Each `scale` holds the step's distance, in pixels.
  Ground ground;
  Heading heading;
  float slope;        // Of the middle of the sun's disc.
  float drop;         // How far a shadow's height falls for each pixel of distance.
  float unpack, pack; // Convert the source's distance bits to pixels, and pixels to the result's bits.
  float sine, cosine; // Of the sun's elevation in a strip's last pass, and otherwise of the level.
  float per_tangent;  // 0.5 / tan(half the strip's angular length).
  float weight;       // The strip's share of the disc, in its last pass. Otherwise 0.
  int continues;      // Whether there is a sum of earlier strips.
};

STRUCT(Crest) {
  float shadow, distance;
};

// A step lies between two rays. It gets the distance of the higher one's crest.
FORMULA Crest crest_between(float first, float second, RayStep to, float drop, float unpack) {
  float higher = max(first, second);
  precise float shadow = lerp(first, second, to.across) - to.scale * drop;
  precise float distance = to.scale + (higher - without_distance(higher)) * unpack;
  Crest crest;
  crest.shadow = shadow;
  crest.distance = distance;
  return crest;
}

#define crest_at_step(step) crest_between(map_before_step(0, step), map_after_step(0, step), p.steps[step], p.drop, p.unpack)

// Joins the stretches that start at the steps, and returns the crest of them all.
KERNEL(light_crest, SunPass, 1) {
  precise float tallest = 1.0f;
  UNROLLED for (int i = 0; i < SUN_STEPS; i++) {
    Crest crest = crest_at_step(i);
    tallest = max(tallest, without_distance(crest.shadow) + crest.distance * p.pack);
  }
  return tallest;
}

// Raises the horizon to the crests of the stretches that start at the steps, and returns its slope.
// A strip's last pass instead adds the visible part of the strip to the sum of the earlier strips.
KERNEL(light_sun, SunPass, 1) {
  const int HEIGHTS = 1, HORIZON = 2, EARLIER = 3;
  float here = map_at(HEIGHTS, x, y), best_depth = -p.drop, best_distance = 1.0f;
  UNROLLED for (int i = 0; i < SUN_STEPS; i++) {
    Crest crest = crest_at_step(i);
    precise float depth = crest.shadow - here; // Of the pixel within the crest's shadow.
    precise float own = depth * best_distance, other = best_depth * crest.distance;
    best_depth = own > other ? depth : best_depth;
    best_distance = own > other ? crest.distance : best_distance;
  }
  precise float height = max(best_depth * p.ground.relief + best_distance * p.slope, map_at(HORIZON, x, y) * best_distance);
  // The tangent of the angle from the pass's elevation up to the horizon.
  precise float above = (height * p.cosine - best_distance * p.sine) * reciprocal(best_distance * p.cosine + height * p.sine);
  precise float seen = 0.5f - above * p.per_tangent;
  precise float sum = either(p.continues != 0, map_at(EARLIER, x, y), 0.0f) + clamped(seen, 0.0f, 1.0f) * p.weight;
  return either(p.weight > 0.0f, sum, above);
}
