// Some steps of a ray: the steepest slope up to the ground that they pass, or that earlier ones did
// (source 1). The crest lies between two steps, so it then searches around the best one. Without
// that, light would leak over ridges, and lie in bands beside cliffs.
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
