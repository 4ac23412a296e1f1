// Helpers that the light map's ray-marching kernels share with their native versions.
#ifndef MARCH_GLSL
#define MARCH_GLSL

#include "lib/ray.glsl"
#include "terrain/lib/light.glsl"

#define MARCH_STEPS 32 // In one pass.
#define BISECTIONS 5   // The iterations of light_gather's search within its widest band.

// The direction of a ray and the size of the map, from which step_from computes a step at any
// distance.
STRUCT(Course) {
  float right, down; // The ray's movement per pixel along its major axis.
  float along;       // The magnitude of the heading's component along that axis.
  int wraps;
  int width, height;
  float per_width, per_height;
};

STRUCT(March) {
  RayStep steps[MARCH_STEPS]; // For a relief of 1.
  Heading heading;
  Course course;
  float gap, gap_growth; // At a distance d, steps are d * (gap + d * gap_growth) apart.
  int searches;          // Iterations of the search for the crest. Each halves the gap.
  int across_x, across_y;
  int colours;   // The colour channels of the native gather. The shader uses OUTPUTS instead.
  int continues; // Whether to add to the results of earlier passes, which are sources.
};

// Wraps or clamps pixel + offset along one axis of the map. The result is from -1 to side - 1.
FORMULA int place_at(int pixel, int offset, int side, float per_side, int wraps) {
  precise float periods = (to_float(offset) + 0.5f) * per_side;
  int at = pixel + offset - wraps * side * floor_to_int(periods);
  at -= at >= side ? wraps * side : 0;
  at = at < side ? at : side - 1;
  return at < -1 ? -1 : at;
}

// Returns the step that is `whole` pixels along the ray's major axis from x, y, in map coordinates.
// The step's `scale` leaves out the division by `whole`, so slope_between returns the slope times
// `whole`, which is called the rise. is_steeper compares slopes in that form, without dividing.
FORMULA RayStep step_from(Course course, int x, int y, float whole) {
  precise float right = whole * course.right, down = whole * course.down;
  int column = floor_to_int(right), row = floor_to_int(down);
  precise float across = (right - to_float(column)) + (down - to_float(row));
  RayStep to;
  to.x = place_at(x, column, course.width, course.per_width, course.wraps & 1);
  to.y = place_at(y, row, course.height, course.per_height, course.wraps >> 1);
  to.across = across;
  to.scale = course.along;
  return to;
}

#define rise_to(to, here) slope_between(here, map_far(0, to.x, to.y), map_far(0, to.x + p.across_x, to.y + p.across_y), to)

FORMULA bool is_steeper(float rise, float distance, float other_rise, float other_distance) {
  precise float first = rise * other_distance, second = other_rise * distance;
  return first > second;
}

// Returns the distance along the major axis of an entry of March.steps, given its `scale`.
FORMULA float distance_of(Course course, float scale) {
  precise float distance = course.along * reciprocal(scale);
  return distance;
}

FORMULA float nearest_whole(float distance) {
  precise float nudged = distance + 0.5f;
  return to_float(to_int(nudged));
}

// The gap between steps at this distance.
FORMULA float gap_at(float distance, float gap, float growth) {
  precise float apart = distance * (gap + distance * growth);
  return apart;
}

// Returns a distance for the crest search to try: middle + aside, rounded, and at least 1.
FORMULA float beside(float middle, float aside) {
  precise float nudged = middle + (0.5f + aside);
  return max(to_float(to_int(nudged)), 1.0f);
}

FORMULA float halfway(float first, float second) {
  precise float middle = (first + second) * 0.5f;
  return middle;
}

// Raises the last step's slope to at least 0, because a ray that points below the horizontal would
// meet the ground eventually.
FORMULA float at_least_level(float slope, int step) {
  return either(step == MARCH_STEPS - 1, max(slope, 0.0f), slope);
}

#endif
