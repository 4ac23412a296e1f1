// Marching along a straight ray over a height field, which is source 0.
#ifndef RAY_GLSL
#define RAY_GLSL

#include "lib/math.glsl"
#include "lib/mix.glsl"

// A step lies between a pixel and the next one across the ray, so that a plane is read exactly.
STRUCT(RayStep) {
  int x, y;
  float across; // How far towards that next pixel.
  float scale;  // From a difference in value to a slope.
};

FORMULA float slope_between(float here, float first, float second, RayStep to) {
  precise float slope = flushed(flushed(mix_values(first, second, to.across) - here) * flushed(to.scale));
  return slope;
}

// The slope from the pixel x, y, whose value is `here`, up to a step of `ray`. That has `steps`, and
// the way to the next pixel in `across_x` and `across_y`. `read` fetches a pixel of a source.
#define ray_slope(read, ray, step, here)                                                           \
  slope_between(here, read(0, x + ray.steps[step].x, y + ray.steps[step].y),                       \
                read(0, x + ray.steps[step].x + ray.across_x, y + ray.steps[step].y + ray.across_y), ray.steps[step])

#endif
