// The light that arrives straight from the sun and the sky.
#include "terrain/lib/light.glsl"

STRUCT(Daylight) {
  float sun_x, sun_y, sun_up; // The direction to the sun, times its strength.
  float sky, per_ray;
  float relief;
};

// Takes the heights, and the sums over the sky's rays and the sun's rays. Returns the direct light
// from both, and the share of the hemisphere that is ground.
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
