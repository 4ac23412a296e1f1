// The sky is visible above the horizon (Max, "Horizon mapping", 1988). Each pixel finds the near
// horizon itself, and takes the distant one from the probes around it.
#include "steps/terrain/skylight.h"

#include "terrain/sky.glsl"

static const Probing probing = {
    // A probe may lie ahead of a pixel, so its steps overlap the pixel's.
    .nearest = SKY_STEPS + 1 - (PROBE_SPACING - 1),
    .least_stretch = 1,
    .reach = 16, // Ground further off hides under 0.4% of a level sky.
    .steps = 24,
    .searches = 4, // With 3, the error in a groove nearly doubles.
};

static void fold_sector(const Node *node, const Placement *at, void *params) {
  (void)node;
  SkySector *sector = params;
  scene_fold_steps(sector->steps, SKY_STEPS, sector->ground, at->rect);
}

static const Kernel far_kernel = {KERNEL_OF(light_far_horizon), .kind = NODE_PASS, .cost = 60};
static const Kernel widen_kernel = {KERNEL_OF(light_widen_horizon), .kind = NODE_PASS, .cost = 3};
static const Kernel sky_kernel = {KERNEL_OF(light_sky), .kind = NODE_PASS, .cost = 4,
                                  .place = fold_sector, .far_inputs = 1};

static void add_sector(const Scene *scene, int number, Map *sum) {
  const Ray ray = scene_ray((number + 0.5) * 360 / SKY_RAYS, number);
  const ProbeRay probes = scene_probe_ray(scene, &ray, probing);
  Map horizon[2] = {0};
  map_run(
      scene->space,
      (MapPass){
          &far_kernel, &probes, {scene->heights}, {&horizon[0], &horizon[1]}, scene_probes(scene)});
  map_run(scene->space, (MapPass){&widen_kernel,
                                  &(WidenHorizon){probes.left},
                                  {horizon[0], horizon[1]},
                                  {&horizon[0], &horizon[1]},
                                  scene_widened_probes(scene)});

  SkySector sector = {.ground = scene->ground, .heading = probes.heading, .top = probes.top};
  for (int i = 0; i < SKY_STEPS; i++)
    sector.steps[i] = ray_step(&ray, i + 1, scene->ground.relief);
  map_run(scene->space, (MapPass){&sky_kernel,
                                  &sector,
                                  {scene->heights, horizon[0], horizon[1], *sum},
                                  {sum},
                                  .updates = MAX_CHANNELS});
  map_free_all(horizon, 2);
}

Map skylight_sum(const Scene *scene) {
  Map sum = map_of_value(scene->space, scene->space->size, 0);
  map_release_spares(scene->space); // The probes' maps are of other sizes.
  for (int i = 0; i < SKY_RAYS; i++)
    add_sector(scene, i, &sum);
  return sum;
}
