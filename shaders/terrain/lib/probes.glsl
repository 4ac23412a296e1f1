// Probes are a sparse grid of pixels, which trace the distant part of each ray for the pixels between
// them. They read the heights at full size, so a crest stays as sharp and as high as it is.
#ifndef PROBES_GLSL
#define PROBES_GLSL

#include "terrain/lib/light.glsl"

#define PROBE_SHIFT 2
#define PROBE_SPACING (1 << PROBE_SHIFT) // In pixels.

// One ray from every probe. Its distances are whole pixels along the major axis.
STRUCT(ProbeRay) {
  Ground ground;
  Heading heading;
  float per_width, per_height;
  float right, down;     // The ray's movement for each unit of distance.
  float along;           // The magnitude of the heading's component along the major axis.
  float nearest;         // The distance of the first step.
  float gap, gap_growth; // At a distance d, steps are d * (gap + d * gap_growth) apart.
  float stagger;         // As in Ray.
  int left, top;         // The first probe lies this many pixels outside the map.
  int steps, searches;   // How many steps it takes, and how many iterations of a search follow.
  float least_stretch;   // The least distance between steps.
};

STRUCT(Pixel) {
  int x, y;
};

// Removes whole periods from a coordinate, if the axis wraps.
FORMULA int within_period(int at, int side, float per_side, int wraps) {
  precise float periods = (to_float(at) + 0.5f) * per_side;
  return at - wraps * side * floor_to_int(periods);
}

FORMULA Pixel wrapped_pixel(ProbeRay ray, int x, int y) {
  Pixel at;
  at.x = within_period(x, ray.ground.width, ray.per_width, ray.ground.wraps & 1);
  at.y = within_period(y, ray.ground.height, ray.per_height, ray.ground.wraps >> 1);
  return at;
}

FORMULA Pixel probe_at(ProbeRay ray, int column, int row) {
  return wrapped_pixel(ray, column * PROBE_SPACING - ray.left, row * PROBE_SPACING - ray.top);
}

// Wraps or clamps a coordinate. On an axis that wraps, it must be from 0 to below two periods.
FORMULA int within_map(int at, int side, int wraps) {
  int wrapped = at < side ? at : at - wraps * side;
  return at_most(wrapped < 0 ? 0 : wrapped, side - 1);
}

// The pixel at an offset from a probe, and then `across` pixels across the ray, which is 0 or 1.
FORMULA Pixel pixel_beside(ProbeRay ray, Pixel probe, int x, int y, int across) {
  Pixel at = wrapped_pixel(ray, x, y);
  at.x = within_map(probe.x + (at.x + across * ray.heading.across_x), ray.ground.width, ray.ground.wraps & 1);
  at.y = within_map(probe.y + (at.y + across * ray.heading.across_y), ray.ground.height, ray.ground.wraps >> 1);
  return at;
}

FORMULA float read_beside(MapInput map, ProbeRay ray, Pixel probe, int x, int y) {
  Pixel at = pixel_beside(ray, probe, x, y, 0);
  return read_map(map, at.x, at.y);
}

// Reads a map at a distance along the ray, between two pixels.
FORMULA float read_along(MapInput map, ProbeRay ray, Pixel probe, float distance) {
  precise float right = distance * ray.right, down = distance * ray.down;
  int x = floor_to_int(right), y = floor_to_int(down);
  precise float across = (right - to_float(x)) + (down - to_float(y));
  Pixel second = pixel_beside(ray, probe, x, y, 1);
  return lerp(read_beside(map, ray, probe, x, y), read_map(map, second.x, second.y), across);
}

// Converts a difference of heights at that distance to a slope.
FORMULA float slope_scale(ProbeRay ray, float distance) {
  precise float scale = (ray.ground.relief * ray.along) * reciprocal(distance);
  return scale;
}

// The slope from a probe, whose height is `here`, up to the ground at that distance.
FORMULA float slope_to(MapInput heights, ProbeRay ray, Pixel probe, float here, float distance) {
  precise float slope = (read_along(heights, ray, probe, distance) - here) * slope_scale(ray, distance);
  return slope;
}

FORMULA float whole_part(float distance) {
  return to_float(to_int(distance));
}

// The length of the stretch of the ray that starts at `start`. Each stretch holds one step.
FORMULA float stretch_at(ProbeRay ray, float start) {
  precise float stretch = start * (ray.gap + start * ray.gap_growth);
  return max(stretch, ray.least_stretch);
}

FORMULA float step_within(ProbeRay ray, float start) {
  precise float distance = start + (stretch_at(ray, start) - ray.least_stretch) * ray.stagger;
  return whole_part(distance);
}

// The probes' results reach the pixels in two stages. One kernel widens each row of probes, and the
// next reads between two of those rows with these macros.
#define probe_above(index, top) source(index, x, (y + top) >> PROBE_SHIFT)
#define probe_below(index, top) source(index, x, ((y + top) >> PROBE_SHIFT) + 1)
#define between_probe_rows(index, top) lerp(probe_above(index, top), probe_below(index, top), past_probe(y + top))

// How far a coordinate is from one probe to the next, from 0 to 1.
FORMULA float past_probe(int at) {
  precise float share = to_float(at & (PROBE_SPACING - 1)) * (1.0f / to_float(PROBE_SPACING));
  return share;
}

#endif
