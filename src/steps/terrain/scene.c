#include "steps/terrain/scene.h"

#include "base/exact.h"

Ray scene_ray(double azimuth, int number) {
  const Turn turn = exact_turn(azimuth);
  return make_ray(turn.sine, -turn.cosine, number);
}

Heading scene_heading(const Ray *ray) {
  return (Heading){(float)ray->direction[0], (float)ray->direction[1], ray->major, 1 - ray->major};
}

void scene_fold_steps(RayStep *steps, int count, Ground ground, Rect part) {
  for (RayStep *step = steps; step < steps + count; step++) {
    step->x = map_fold_offset(step->x, part.x, part.width, ground.width, ground.wraps & 1);
    step->y = map_fold_offset(step->y, part.y, part.height, ground.height, ground.wraps & 2);
  }
}

// ---- Probes ----

static bool last_step_reaches(const ProbeRay *ray, double last) {
  float start = ray->nearest;
  for (int i = 1; i < ray->steps && start < last; i++)
    start += stretch_at(*ray, start);
  return start >= last;
}

// The gap between steps grows faster beyond `low`, since ground that far away can only be low in
// the sky.
static void set_gap(ProbeRay *ray, double gap, double low) {
  ray->gap = (float)gap;
  ray->gap_growth = (float)(gap / low);
}

ProbeRay scene_probe_ray(const Scene *scene, const Ray *ray, Probing probing) {
  const Ground ground = scene->ground;
  ProbeRay probe_ray = {ground,
                        scene_heading(ray),
                        .per_width = 1 / (float)ground.width,
                        .per_height = 1 / (float)ground.height,
                        .right = (float)(ray->direction[0] / ray->along),
                        .down = (float)(ray->direction[1] / ray->along),
                        .along = (float)ray->along,
                        .nearest = (float)probing.nearest,
                        .least_stretch = (float)probing.least_stretch,
                        .stagger = (float)ray->stagger,
                        .steps = probing.steps,
                        .searches = probing.searches};
  // Each ray has its probes on other pixels, so that their grid does not show in the sum.
  probe_ray.left = ray->number % PROBE_SPACING;
  probe_ray.top = (ray->number + ray->number / PROBE_SPACING) % PROBE_SPACING;
  const double last = fmin(probing.reach * ground.relief, scene->farthest) * ray->along;
  const double low = fmax(3 * (double)ground.relief, last / 4) + 1;
  // Bisect for the closest spacing that still reaches the last distance.
  double enough = 1, too_small = 0;
  for (int i = 0; i < 16; i++) {
    const double gap = (enough + too_small) / 2;
    set_gap(&probe_ray, gap, low);
    if (last_step_reaches(&probe_ray, last))
      enough = gap;
    else
      too_small = gap;
  }
  set_gap(&probe_ray, enough, low);
  return probe_ray;
}

// The probes surround every pixel, however far outside the map the first one lies.
Size scene_probes(const Scene *scene) {
  const Size size = scene->space->size;
  return (Size){divide_up(size.width - 1, PROBE_SPACING) + 2,
                divide_up(size.height - 1, PROBE_SPACING) + 2};
}

Size scene_widened_probes(const Scene *scene) {
  return (Size){scene->ground.width, scene_probes(scene).height};
}
