// Helpers for the light map's kernels. Source 0 is the heights. Each ray represents a sector of the
// hemisphere, and a slope is the tangent of an elevation within that sector.
#ifndef LIGHT_GLSL
#define LIGHT_GLSL

#include "lib/map.glsl"

// A direction over the ground, and the relief in pixels.
STRUCT(Heading) {
  float x, y;
  float relief;
  int unused;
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

// The part of a sector above the slope `horizon`, weighted by the cosine from the ground's normal.
// `ground` is the ground's own slope along the sector. For a horizon at elevation a, the result is
// cos² a - ground (pi / 2 - a - sin a cos a). The mean over all sectors, times the normal's upward
// component, is the open share of the hemisphere.
FORMULA float open_share(float horizon, float ground) {
  precise float secant_squared = horizon * horizon + 1.0f;
  float cosine = inverse_root(secant_squared);
  precise float sine = horizon * cosine;
  // a / sin a + cos a, fitted to within 2e-4.
  precise float stretch = 1.57079633f + cosine * (0.00515125f + cosine * (0.72596588f + cosine * (-0.42843683f + cosine * 0.12741406f)));
  precise float share = (1.0f - sine * sine) - ground * (1.57079633f - sine * stretch);
  return share;
}

#endif
