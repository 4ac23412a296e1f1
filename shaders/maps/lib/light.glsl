// What the kernels of the light map share. Source 0 is the heights. A ray stands for a sector of the
// hemisphere, and slopes are the tangents of elevations within it.
#ifndef LIGHT_GLSL
#define LIGHT_GLSL

#include "lib/ray.glsl"
#include "maps/lib/kernel.glsl"

#define MARCH_STEPS 32 // Of one pass.

// A direction over the ground, and the relief in pixels.
STRUCT(Heading) {
  float x, y;
  float relief;
  int unused;
};

// For steps that a kernel places by itself.
STRUCT(Course) {
  float right, down; // For each pixel along the ray's major axis.
  float along;       // The heading's size on that axis.
  int wraps;
  int width, height;
  float per_width, per_height;
};

STRUCT(March) {
  RayStep steps[MARCH_STEPS]; // For a relief of 1.
  Heading heading;
  Course course;
  float gap, gap_growth; // Steps at a distance d are d (gap + d gap_growth) apart.
  int across_x, across_y;
  int continues; // Whether there were passes before, whose results are sources.
};

// Where a pixel at that offset lies along one side of the map, or just before its start.
FORMULA int place_at(int pixel, int offset, int side, float per_side, int wraps) {
  precise float periods = (to_float(offset) + 0.5f) * per_side;
  int at = pixel + offset - wraps * side * floor_to_int(periods);
  at -= at >= side ? wraps * side : 0;
  at = at < side ? at : side - 1;
  return at < -1 ? -1 : at;
}

// A step that is `whole` pixels along the ray's major axis from the pixel x, y, as a place in the map.
FORMULA RayStep step_from(Course course, int x, int y, float whole) {
  precise float right = whole * course.right, down = whole * course.down;
  int column = floor_to_int(right), row = floor_to_int(down);
  precise float across = (right - to_float(column)) + (down - to_float(row));
  precise float scale = course.along * reciprocal(whole);
  RayStep to;
  to.x = place_at(x, column, course.width, course.per_width, course.wraps);
  to.y = place_at(y, row, course.height, course.per_height, course.wraps);
  to.across = across;
  to.scale = scale;
  return to;
}

#define slope_to(to, here) slope_between(here, map_far(0, to.x, to.y), map_far(0, to.x + p.across_x, to.y + p.across_y), to)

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

// The part of a sector above the slope `horizon`, weighted by the cosine from the normal of ground
// whose own slope along it is `ground`. For an elevation a, that is
// cos² a - ground (pi / 2 - a - sin a cos a). Its mean over all sectors, times the normal's upward
// part, is the share of the hemisphere.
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
