// Some steps of a ray: the steepest slope up to the ground that they pass, or that earlier ones did
// (source 1). The crest lies between two steps, so it then searches around the best one. Without
// that, light would leak over ridges, and lie in bands beside cliffs.
#include "maps/lib/light.glsl"

#define SEARCHES 4 // Each halves the gap.

MAP_KERNEL(light_march, March, 1) {
  float here = map_at(0, x, y), steepest = -2.0f, best_scale = 1.0f;
  UNROLLED for (int i = 0; i < MARCH_STEPS; i++) {
    float slope = ray_slope(map_ahead, p, i, here);
    best_scale = either(slope > steepest, p.steps[i].scale, best_scale);
    steepest = max(slope, steepest);
  }

  precise float best = p.course.along * reciprocal(best_scale);
  precise float gap = best * (p.gap + best * p.gap_growth), middle = best;
  UNROLLED for (int i = 0; i < 2 * SEARCHES; i++) {
    if (i % 2 == 0) {
      middle = best;
      gap = gap * 0.5f;
    }
    precise float wanted = middle + (i % 2 == 0 ? 0.5f - gap : 0.5f + gap);
    float whole = max(to_float(to_int(wanted)), 1.0f);
    RayStep to = step_from(p.course, x, y, whole);
    float slope = slope_to(to, here);
    best = either(slope > steepest, whole, best);
    steepest = max(slope, steepest);
  }
  precise float horizon = steepest * p.heading.relief;
  return one(max(horizon, either(p.continues != 0, map_at(1, x, y), 0.0f)));
}
