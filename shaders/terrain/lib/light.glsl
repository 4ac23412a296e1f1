// Helpers for the light map's kernels. Heights run from 1 to 2. Each ray represents a sector of the
// hemisphere, and a slope is the tangent of an elevation within that sector.
#ifndef LIGHT_GLSL
#define LIGHT_GLSL

#include "lib/map.glsl"
#include "lib/ray.glsl"

// The size of the heights.
STRUCT(Ground) {
  int width, height;
  int wraps;    // 1 for across, plus 2 for down.
  float relief; // From the lowest point to the highest, in pixels.
};

// The direction of a ray. A ray advances by whole pixels along its major axis, and each of its steps
// lies between a pixel and the next one along the other axis.
STRUCT(Heading) {
  float x, y;             // A unit vector.
  int across_x, across_y; // The offset of that next pixel.
};

// How steeply the ground rises at a pixel, rightward and downward, by central differences.
STRUCT(Gradient) {
  float x, y;
};

FORMULA Gradient gradient_of(float left, float right, float above, float below, float relief) {
  precise float x = (right - left) * (0.5f * relief), y = (below - above) * (0.5f * relief);
  Gradient gradient;
  gradient.x = x;
  gradient.y = y;
  return gradient;
}

#define gradient_at(x, y, relief) gradient_of(map_at(0, x - 1, y), map_at(0, x + 1, y), map_at(0, x, y - 1), map_at(0, x, y + 1), relief)

FORMULA float slope_along(Gradient gradient, float x, float y) {
  precise float slope = gradient.x * x + gradient.y * y;
  return slope;
}

// Reads a map at one of `p.steps`, which map_fold_offset has prepared, or at the pixel on either side.
#define map_before_step(index, step) map_ahead(index, x + p.steps[step].x, y + p.steps[step].y)
#define map_after_step(index, step) map_ahead(index, x + p.steps[step].x + p.heading.across_x, y + p.steps[step].y + p.heading.across_y)
#define map_at_step(index, step) lerp(map_before_step(index, step), map_after_step(index, step), p.steps[step].across)

// The part of a sector above the slope `horizon`, weighted by the cosine from the ground's normal.
// `ground` is the ground's own slope along the sector. For a horizon at elevation a, the result is
// cos² a - ground (pi / 2 - a - sin a cos a). The mean over all sectors, times the normal's upward
// component, is the open share of the hemisphere.
//
// A CPU waits on this function's chain of operations, so the chain is kept short. The cosine takes
// only `iterations` of inverse_root's Newton steps: one gives it to within 0.2%, and two within 5e-6.
FORMULA float share_above(float horizon, float ground, int iterations) {
  precise float secant_squared = horizon * horizon + 1.0f, halved = 0.5f * secant_squared;
  precise float cosine = uintBitsToFloat(0x5F3759DFu - (floatBitsToUint(secant_squared) >> 1));
  UNROLLED for (int i = 0; i < iterations; i++)
    cosine = cosine * (1.5f - halved * (cosine * cosine));
  precise float sine = horizon * cosine, squared = cosine * cosine;
  // a / sin a + cos a, fitted to within 2e-4.
  precise float stretch = (1.57079633f + cosine * 0.00515125f) + squared * ((0.72596588f - cosine * 0.42843683f) + squared * 0.12741406f);
  precise float share = (1.0f - sine * sine) - ground * (1.57079633f - sine * stretch);
  return share;
}

#define open_share(horizon, ground) share_above(horizon, ground, 2)
#define rough_share(horizon, ground) share_above(horizon, ground, 1) // Enough for a weight.

#endif
