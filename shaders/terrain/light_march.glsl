// Marches one pass of a ray. Returns the steepest slope up to the ground at these steps, or the
// result of the earlier passes (source 1) if that is steeper. A crest usually lies between two
// steps, so the kernel then searches around the best step. Without the search, light would leak
// over ridges and form bands beside cliffs.
#include "terrain/lib/march.glsl"

KERNEL(light_march, March, 1) {
  float here = map_at(0, x, y), steepest = -2.0, best_scale = 1.0;
  for (int i = 0; i < MARCH_STEPS; i++) {
    float slope = ray_slope(map_ahead, p, i, here);
    best_scale = slope > steepest ? p.steps[i].scale : best_scale;
    steepest = max(slope, steepest);
  }

  float best = distance_of(p.course, best_scale);
  precise float best_rise = steepest * best, gap = gap_at(best, p.gap, p.gap_growth);
  for (int search = 0; search < p.searches; search++) {
    float middle = best;
    gap = gap * 0.5;
    for (int side = 0; side < 2; side++) {
      float whole = beside(middle, side == 0 ? -gap : gap);
      RayStep to = step_from(p.course, x, y, whole);
      float rise = rise_to(to, here);
      bool steeper = is_steeper(rise, whole, best_rise, best);
      best = steeper ? whole : best;
      best_rise = steeper ? rise : best_rise;
    }
  }
  precise float horizon = best_rise * reciprocal(best) * p.heading.relief;
  return max(horizon, p.continues != 0 ? map_at(1, x, y) : 0.0);
}
