// What the light map's kernels that follow a ray share with their native twins.
#ifndef MARCH_GLSL
#define MARCH_GLSL

#include "lib/ray.glsl"
#include "terrain/lib/light.glsl"

#define MARCH_STEPS 32 // Of one pass.
#define BISECTIONS 5   // For what is seen in the middle of a band.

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
  int searches;          // For the crest. Each halves the gap.
  int across_x, across_y;
  int colours;   // Those that the native gather adds up. A shader counts its OUTPUTS.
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
// Its scale gives a rise, which is the slope times `whole`: comparing those needs no division.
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

// Of a step with that scale, along the major axis.
FORMULA float distance_of(Course course, float scale) {
  precise float distance = course.along * reciprocal(scale);
  return distance;
}

FORMULA float nearest_whole(float distance) {
  precise float nudged = distance + 0.5f;
  return to_float(to_int(nudged));
}

// Between the steps at that distance.
FORMULA float gap_at(float distance, float gap, float growth) {
  precise float apart = distance * (gap + distance * growth);
  return apart;
}

// The whole distance that a search tries, `aside` from its middle.
FORMULA float beside(float middle, float aside) {
  precise float nudged = middle + (0.5f + aside);
  return max(to_float(to_int(nudged)), 1.0f);
}

FORMULA float halfway(float first, float second) {
  precise float middle = (first + second) * 0.5f;
  return middle;
}

// Below the level lies ground, however far off, so the last step reaches that.
FORMULA float at_least_level(float slope, int step) {
  return either(step == MARCH_STEPS - 1, max(slope, 0.0f), slope);
}

#endif
