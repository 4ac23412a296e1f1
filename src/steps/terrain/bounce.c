// A bounce gathers the ground's light along fewer rays than the sky has. They give only the mean of
// that light. The share of ground that a pixel sees is 1 minus its share of sky, so energy is
// conserved.
#include "steps/terrain/bounce.h"

#include "terrain/bounce.glsl"

enum { SIDES = 4, RAYS_PER_SIDE = 3, SUMS = 1 + COLOURS };

// A probe's first steps only find how high its horizon starts.
static const Probing probing = {
    .nearest = 2, .least_stretch = 2, .reach = 6, .steps = 24, .searches = 4};

static void fold_gather(const Node *node, const Placement *at, void *params) {
  (void)node;
  Gather *gather = params;
  scene_fold_steps(gather->steps, BOUNCE_STEPS, gather->ground, at->rect);
}

static const Kernel reflect_kernel = {KERNEL_OF(light_reflect), .kind = NODE_PASS, .cost = 0.5};
static const Kernel patches_kernel = {KERNEL_OF(light_patches), .kind = NODE_PASS, .cost = 80};
static const Kernel far_kernel = {KERNEL_OF(light_far_ground), .kind = NODE_PASS, .cost = 150};
static const Kernel widen_kernel = {KERNEL_OF(light_widen_sights), .kind = NODE_PASS, .cost = 5};
static const Kernel gather_kernel = {KERNEL_OF(light_gather), .kind = NODE_PASS, .cost = 10,
                                     .place = fold_gather, .far_inputs = 3};
static const Kernel colour_kernel = {KERNEL_OF(light_gather_colour),
                                     .kind = NODE_PASS,
                                     .params_size = sizeof(Gather),
                                     .outputs = SUMS,
                                     .cost = 14,
                                     .place = fold_gather,
                                     .far_inputs = SUMS};
static const Kernel bounce_kernel = {KERNEL_OF(light_bounce), .kind = NODE_PASS, .cost = 1};

static Ray bounce_ray(int number) {
  return scene_ray((number + 0.25) * 360 / (SIDES * RAYS_PER_SIDE), number);
}

// `distant` gets the outlooks, and then the light in each channel, in rows as wide as the picture.
static void probe_ground(const Scene *scene, const ProbeRay *probes, const Map ground[SUMS],
                         const Map patches[COLOURS], int channels, Map distant[SUMS]) {
  Map probed[SUMS] = {0};
  map_run(scene->space, (MapPass){&far_kernel,
                                  probes,
                                  {ground[0], ground[1], ground[2], ground[3], patches[0],
                                   patches[1], patches[2]},
                                  {&probed[0], &probed[1], &probed[2], &probed[3]},
                                  scene_probes(scene)});
  for (int i = 0; i <= channels; i += 2)
    map_run(scene->space, (MapPass){&widen_kernel,
                                    &(WidenSights){probes->left, i == 0},
                                    {probed[0], probed[i], probed[i + 1]},
                                    {&distant[i], &distant[i + 1]},
                                    scene_widened_probes(scene)});
  map_free_all(probed, SUMS);
}

// Taking the sums two at a time saves the memory of two maps, unless they are updated in place.
static void add_to_sums(Workspace *space, Gather gather, const Map ground[SUMS],
                        const Map distant[SUMS], int channels, Map sums[SUMS]) {
  if (channels == COLOURS && map_updates_in_place(space)) {
    map_run(space, (MapPass){&colour_kernel,
                             &gather,
                             {ground[0], ground[1], ground[2], ground[3], distant[0], distant[1],
                              distant[2], distant[3], sums[0], sums[1], sums[2], sums[3]},
                             {&sums[0], &sums[1], &sums[2], &sums[3]},
                             .updates = MAX_CHANNELS});
    return;
  }
  for (int i = 0; i <= channels; i += 2) {
    gather.sums_weight = i == 0;
    map_run(space, (MapPass){&gather_kernel,
                             &gather,
                             {ground[0], ground[i], ground[i + 1], distant[0], distant[i],
                              distant[i + 1], sums[i], sums[i + 1]},
                             {&sums[i], &sums[i + 1]},
                             .updates = MAX_CHANNELS});
  }
}

// `ground` holds the heights, and then the light that they reflect in each colour. sums[0] gets the
// weight of the ray's bands, and the rest get their light in each of the channels.
static void gather_ray(const Scene *scene, int number, const Map ground[SUMS],
                       const Map patches[COLOURS], int channels, Map sums[SUMS]) {
  const Ray ray = bounce_ray(number);
  const ProbeRay probes = scene_probe_ray(scene, &ray, probing);
  Map distant[SUMS] = {0};
  probe_ground(scene, &probes, ground, patches, channels, distant);
  Gather gather = {.ground = scene->ground, .heading = probes.heading, .top = probes.top};
  for (int i = 0; i < BOUNCE_STEPS; i++)
    gather.steps[i] = ray_step(&ray, i + 1, scene->ground.relief);
  add_to_sums(scene->space, gather, ground, distant, channels, sums);
  map_free_all(distant, SUMS);
}

// The rays towards one side share their patches.
static void gather_side(const Scene *scene, int side, const Map ground[SUMS], int channels,
                        Map sums[SUMS]) {
  const Size size = scene->space->size;
  const Ray middle = bounce_ray(side * RAYS_PER_SIDE + RAYS_PER_SIDE / 2);
  Map patches[COLOURS] = {0};
  map_run(scene->space,
          (MapPass){&patches_kernel,
                    &(Patches){scene->ground, scene_heading(&middle)},
                    {ground[0], ground[1], ground[2], ground[3]},
                    {&patches[0], &patches[1], &patches[2]},
                    {divide_up(size.width, PROBE_SPACING), divide_up(size.height, PROBE_SPACING)}});
  for (int i = 0; i < RAYS_PER_SIDE; i++)
    gather_ray(scene, side * RAYS_PER_SIDE + i, ground, patches, channels, sums);
  map_free_all(patches, COLOURS);
}

void bounce_light(const Scene *scene, int64_t slice, Light *light) {
  Workspace *space = scene->space;
  Map sent[COLOURS] = {0}, sums[SUMS] = {0};
  for (int i = 0; i < light->channels; i++) {
    sent[i] = map_load(space, 1 + i, slice);
    map_run(space, (MapPass){&reflect_kernel,
                             &(Reflect){1e-12f},
                             {light->total[i] ? light->total[i] : light->direct, sent[i]},
                             {&sent[i]},
                             .updates = MAX_CHANNELS});
    map_free(&light->total[i]);
  }
  for (int i = 0; i <= light->channels; i++)
    sums[i] = map_of_value(space, space->size, 0);
  const int last = light->channels - 1;
  const Map ground[SUMS] = {scene->heights, sent[0], sent[last / 2], sent[last]};
  for (int side = 0; side < SIDES; side++)
    gather_side(scene, side, ground, light->channels, sums);
  for (int i = 0; i < light->channels; i++) {
    map_run(space, (MapPass){&bounce_kernel,
                             &(Bounce){1e-4f},
                             {light->direct, light->ground_share, sums[1 + i], sums[0], sent[i]},
                             {&sent[i]},
                             .updates = MAX_CHANNELS});
    light->total[i] = sent[i];
  }
  map_free_all(sums, SUMS);
}
