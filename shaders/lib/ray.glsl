// Marching along a straight ray over a height field, which is source 0.
#ifndef RAY_GLSL
#define RAY_GLSL

#include "lib/math.glsl"
#include "lib/mix.glsl"

// One sample along a ray. It interpolates between two adjacent pixels, so a plane's slope comes out exact.
STRUCT(RayStep) {
  int x, y;
  float across; // The weight of the second pixel.
  float scale;  // Converts a difference in value to a slope.
};

FORMULA float slope_between(float here, float first, float second, RayStep to) {
  precise float slope = flushed(flushed(mix_values(first, second, to.across) - here) * flushed(to.scale));
  return slope;
}

// The slope from the pixel x, y, whose value is `here`, to one of `ray.steps`. `ray.across_x` and
// `ray.across_y` are the offset of each step's second pixel. `read` is the macro that fetches a pixel.
#define ray_slope(read, ray, step, here)                                                           \
  slope_between(here, read(0, x + ray.steps[step].x, y + ray.steps[step].y),                       \
                read(0, x + ray.steps[step].x + ray.across_x, y + ray.steps[step].y + ray.across_y), ray.steps[step])

#endif
