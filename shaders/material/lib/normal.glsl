// One component of a height field's unit normal, as a colour.
#ifndef NORMAL_GLSL
#define NORMAL_GLSL

#include "lib/math.glsl"

// Returns a scaled height difference, clamped so that its square stays finite.
FORMULA float scaled_slope(float before, float after, float scale) {
  precise float slope = flushed(after - before) * flushed(scale);
  return keep_nan(slope, slope > 1e18f ? 1e18f : slope < -1e18f ? -1e18f : slope);
}

FORMULA float normal_colour(float across, float down, int component) {
  precise float squared = (across * across + down * down) + 1.0f;
  float part = either(component == 0, across, either(component == 1, down, 1.0f));
  precise float colour = (part * inverse_root(squared)) * 0.5f + 0.5f;
  return keep_nan(colour, colour > 1.0f ? 1.0f : colour < 0.0f ? 0.0f : colour);
}

#endif
