// The light map's kernels that do not march a ray. In those that use `gradient_at`, input 0 is the
// heights.
#include "terrain/lib/light.glsl"

STRUCT(SkySector) {
  Heading heading;
  int continues;
};

// Adds the share of sky that is visible above a ray's horizon to the sum of the earlier rays.
KERNEL(light_sky, SkySector, 1) {
  const int HORIZON = 1, EARLIER = 2;
  float ground = slope_along(gradient_at(x, y, p.heading.relief), p.heading.x, p.heading.y);
  precise float sum = either(p.continues != 0, map_at(EARLIER, x, y), 0.0f) + open_share(max(map_at(HORIZON, x, y), ground), ground);
  return sum;
}

STRUCT(SunStrip) {
  float sine, cosine; // Of the elevation of the strip's middle.
  float per_tangent;  // 0.5 / tan(half the strip's angular length).
  float weight;
  int continues;
};

// Adds the visible part of a vertical strip of the sun's disc to the sum of the earlier strips.
KERNEL(light_sun, SunStrip, 1) {
  const int HORIZON = 1, EARLIER = 2;
  // `above` is the tangent of the angle from the strip's middle up to the horizon.
  float slope = map_at(HORIZON, x, y);
  precise float above = (slope * p.cosine - p.sine) * reciprocal(p.cosine + slope * p.sine);
  precise float seen = 0.5f - above * p.per_tangent;
  precise float sum = either(p.continues != 0, map_at(EARLIER, x, y), 0.0f) + clamped(seen, 0.0f, 1.0f) * p.weight;
  return sum;
}

STRUCT(Daylight) {
  float sun_x, sun_y, sun_up; // The direction to the sun, times its strength.
  float sky, per_ray;
  float relief;
};

// Takes the sums over the sky's rays and the sun's rays. Returns the direct light from both, and
// the share of the hemisphere that is ground.
KERNEL(light_direct, Daylight, 2) {
  const int SKY = 1, SUN = 2;
  Gradient gradient = gradient_at(x, y, p.relief);
  precise float steepness = slope_along(gradient, gradient.x, gradient.y) + 1.0f;
  float up = either(steepness > 1.0f, inverse_root(steepness), 1.0f);
  precise float open = map_at(SKY, x, y) * p.per_ray * up;
  open = clamped(open, 0.0f, 1.0f);
  precise float facing = (p.sun_up - slope_along(gradient, p.sun_x, p.sun_y)) * up;
  precise float light = p.sky * open + flushed(max(facing, 0.0f) * map_at(SUN, x, y)), ground = 1.0f - open;
  return two(light, ground);
}

STRUCT(Reflect) {
  float least;
};

// Returns the light that the ground reflects. The minimum keeps later products from being denormal.
KERNEL(light_reflect, Reflect, 1) {
  const int INCOMING = 0, ALBEDO = 1;
  precise float sent = map_at(INCOMING, x, y) * clamped(map_at(ALBEDO, x, y), 0.0f, 1.0f);
  return max(sent, p.least);
}

STRUCT(Bounce) {
  float own_weight;
};

// Returns the direct light plus the bounced light. The bounced light is the share of the hemisphere
// that is ground, times the mean of the gathered light. Where the rays found almost no ground, the
// pixel's own reflected light is used as that mean.
KERNEL(light_bounce, Bounce, 1) {
  const int DIRECT = 0, GROUND_SHARE = 1, GATHERED = 2, WEIGHTS = 3, REFLECTED = 4;
  precise float weight = map_at(WEIGHTS, x, y) + p.own_weight;
  precise float mean = (map_at(GATHERED, x, y) + p.own_weight * map_at(REFLECTED, x, y)) * reciprocal(weight);
  precise float light = map_at(DIRECT, x, y) + map_at(GROUND_SHARE, x, y) * mean;
  return light;
}
