// The share of the sky that each pixel sees along one ray. Source 0 is the heights.
#include "terrain/lib/probes.glsl"

#define SKY_STEPS 16 // A pixel takes these steps itself, one pixel apart.

// The point of the distant ground that a probe sees highest, of those that it has tried.
STRUCT(Peak) {
  float slope, distance;
};

FORMULA Peak first_peak(ProbeRay ray) {
  Peak peak;
  peak.slope = -1e30f;
  peak.distance = ray.nearest;
  return peak;
}

FORMULA Peak try_peak(Peak peak, MapInput heights, ProbeRay ray, Pixel probe, float here, float distance) {
  float slope = slope_to(heights, ray, probe, here, distance);
  peak.distance = slope < peak.slope ? peak.distance : distance;
  peak.slope = max(slope, peak.slope);
  return peak;
}

// A crest usually lies between two steps, so a search tries both sides of the best step, `aside` away.
// Without it, light would leak over ridges and form bands beside cliffs.
FORMULA Peak search_around(Peak peak, MapInput heights, ProbeRay ray, Pixel probe, float here, float aside) {
  precise float before = peak.distance + (0.5f - aside), after = peak.distance + (0.5f + aside);
  peak = try_peak(peak, heights, ray, probe, here, max(whole_part(before), ray.nearest));
  return try_peak(peak, heights, ray, probe, here, whole_part(after));
}

// The pixels around a probe are higher or lower than it. So a probe's results are the slope up to its
// peak from the lowest ground, and how much that slope falls for each unit of a pixel's height.
FORMULA vec4 peak_results(Peak peak, ProbeRay ray, float here) {
  float fall = slope_scale(ray, peak.distance);
  precise float from_lowest = peak.slope + (here - 1.0f) * fall;
  return two(from_lowest, fall);
}

KERNEL(light_far_horizon, ProbeRay, 2) {
  Pixel probe = probe_at(p, x, y);
  float here = read_beside(map_input(0), p, probe, 0, 0);
  Peak peak = first_peak(p);
  precise float start = p.nearest;
  for (int i = 0; i < p.steps; i++) {
    peak = try_peak(peak, map_input(0), p, probe, here, step_within(p, start));
    start = start + stretch_at(p, start);
  }
  precise float aside = stretch_at(p, peak.distance);
  for (int i = 0; i < p.searches; i++) {
    aside = aside * 0.5f;
    peak = search_around(peak, map_input(0), p, probe, here, aside);
  }
  return peak_results(peak, p, here);
}

STRUCT(WidenHorizon) {
  int left; // As in ProbeRay.
};

// Interpolates the probes' results along their rows, to the width of the picture.
KERNEL(light_widen_horizon, WidenHorizon, 2) {
  int column = (x + p.left) >> PROBE_SHIFT;
  float share = past_probe(x + p.left);
  return two(lerp(source_far(0, column, y), source_far(0, column + 1, y), share),
             lerp(source_far(1, column, y), source_far(1, column + 1, y), share));
}

STRUCT(SkySector) {
  RayStep steps[SKY_STEPS];
  Ground ground;
  Heading heading;
  int top; // As in ProbeRay.
};

// Adds the share of sky that is visible above a ray's horizon to the sum of the earlier rays. The
// horizon is at least level, because a ray that points lower would meet the ground eventually.
KERNEL(light_sky, SkySector, 1) {
  const int FROM_LOWEST = 1, FALL = 2, EARLIER = 3;
  float here = map_at(0, x, y);
  precise float horizon = between_probe_rows(FROM_LOWEST, p.top) - (here - 1.0f) * between_probe_rows(FALL, p.top);
  UNROLLED for (int i = 0; i < SKY_STEPS; i++)
    horizon = max(horizon, (map_at_step(0, i) - here) * p.steps[i].scale);
  float ground = slope_along(gradient_at(x, y, p.ground.relief), p.heading.x, p.heading.y);
  precise float sum = map_at(EARLIER, x, y) + open_share(max(horizon, max(ground, 0.0f)), ground);
  return sum;
}
