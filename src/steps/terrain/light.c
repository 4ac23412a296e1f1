// The light map: direct light from the sky and the sun, and then each bounce.
#include "steps/terrain/light.h"

#include "base/exact.h"
#include "steps/terrain/bounce.h"
#include "steps/terrain/heights.h"
#include "steps/terrain/skylight.h"
#include "steps/terrain/sunlight.h"

#include "terrain/daylight.glsl"

#define FARTHEST 32768.0 // In pixels.

// These are estimates. The sun's passes depend on the range of the heights, which a plan cannot
// know.
#define DIRECT_COST 300.0
#define BOUNCE_COST 250.0

static void find_direct_light(const Scene *scene, Light *light) {
  static const Kernel kernel = {KERNEL_OF(light_direct), .kind = NODE_PASS, .cost = 1};
  const Lighting *lighting = scene->lighting;
  const Turn up = exact_turn(lighting->elevation);
  const Ray ray = scene_ray(lighting->azimuth, 0);
  const double strength = 1 - lighting->sky, level = strength * up.cosine;
  const Daylight params = {(float)(level * ray.direction[0]),
                           (float)(level * ray.direction[1]),
                           (float)(strength * up.sine),
                           (float)lighting->sky,
                           1.0f / SKY_RAYS,
                           scene->ground.relief};
  // The sun comes first, because it takes the most maps.
  Map sun = strength > 0 ? sunlight_share(scene) : NULL;
  Map sky = skylight_sum(scene);
  const MapPass pass = {&kernel,
                        &params,
                        {scene->heights, sky, sun ? sun : sky},
                        {&sky, &sun},
                        .updates = MAX_CHANNELS};
  map_run(scene->space, pass);
  light->direct = sky;
  light->ground_share = sun;
}

static void light_slice(const Scene *scene, int64_t slice, int channels) {
  Workspace *space = scene->space;
  Light light = {.channels = channels};
  find_direct_light(scene, &light);
  for (int bounce = 0; bounce < scene->lighting->bounces && !workspace_is_over(space); bounce++)
    bounce_light(scene, slice, &light);
  for (int i = 0; i < channels; i++)
    map_store(space, light.total[i] ? light.total[i] : light.direct, i, slice);
}

static void light_slices(Workspace *space) {
  const Lighting *lighting = space->node->params;
  const float lowest = space->measured[0].min;
  const double relief = lighting->height * heights_above(space, lowest) * (double)space->size.width;
  // The bounds keep the squares of slopes within the normal floats.
  const Ground ground = {(int)space->size.width, (int)space->size.height, space->wraps,
                         (float)(relief < 1e-6 ? 0 : fmin(relief, 1e9))};
  Scene scene = {space, lighting, .ground = ground,
                 .farthest = fmin(2.0 * (double)larger(ground.width, ground.height), FARTHEST)};
  for (int64_t slice = 0; slice < space->slices && !workspace_is_over(space); slice++) {
    scene.heights = heights_load(space, slice, lowest);
    light_slice(&scene, slice, space->node->input_count - 1);
    map_free_every(space);
  }
}

Image add_light(Graph *graph, const Node *heights, Image albedo, const Lighting *lighting) {
  static const Kernel kernel = {.name = "lightmap",
                                .kind = NODE_GLOBAL,
                                .params_size = sizeof(Lighting),
                                .outputs = COLOURS,
                                .algorithm = light_slices,
                                .far_inputs = 1,
                                .makes_new_values = true};
  const int channels = colour_channels(albedo);
  const double cost = DIRECT_COST + (double)lighting->bounces * BOUNCE_COST;
  Node node = {&kernel, lighting, .cost = cost * (double)graph->picture.slices,
               .bound = 1 + (double)lighting->bounces};
  add_input(&node, heights);
  for (int i = 0; i < channels; i++)
    add_steering_input(&node, albedo.nodes[i]);
  node.measurement = heights_measure(graph, &node, lighting->height, "the albedo");
  return add_algorithm(graph, node,
                       (MapCounts){.peak_maps = 6.5 + 2.5 * channels, .results = channels});
}
