// Direct light comes from horizons (Max, "Horizon mapping", 1988), found along many rays with close
// steps. Each bounce then gathers the ground's light along fewer and coarser rays. The bounce rays
// give only the mean of that light. The share of ground that a pixel sees is 1 minus its share of
// sky, so energy is conserved.
#include "steps/terrain/light.h"

#include "base/exact.h"
#include "steps/terrain/heights.h"
#include "steps/terrain/ray.h"

#include "terrain/daylight.glsl"
#include "terrain/lib/march.glsl"

enum { SKY_RAYS = 24, BOUNCE_RAYS = 12, MOST_SUN_RAYS = 32, MOST_SEARCHES = 4, COLOURS = 3 };

// In multiples of the relief. Ground further off hides under 0.4% of a level sky.
#define SKY_REACH 16.0
#define BOUNCE_REACH 6.0
#define FARTHEST 65536.0 // In pixels.

static void fold_march(const Node *node, const Placement *at, void *params) {
  (void)node;
  March *march = params;
  const Course course = march->course;
  const Rect part = at->rect;
  for (RayStep *step = march->steps; step < march->steps + MARCH_STEPS; step++) {
    step->x = map_fold_offset(step->x, part.x, part.width, course.width, course.wraps & 1);
    step->y = map_fold_offset(step->y, part.y, part.height, course.height, course.wraps & 2);
  }
}

// Describes a pass that reads its first `maps` inputs along a ray.
#define RAY_KERNEL(name, maps)                                                                     \
  KERNEL_OF(name), .kind = NODE_PASS, .place = fold_march, .far_inputs = (maps)

static const Kernel march_kernel = {RAY_KERNEL(light_march, 1), .cost = 14};
static const Kernel gather_grey_kernel = {RAY_KERNEL(light_gather, 2), .cost = 45};
static const Kernel gather_colour_kernel = {RAY_KERNEL(light_gather, 1 + COLOURS), .cost = 60};
static const Kernel sky_kernel = {KERNEL_OF(light_sky), .kind = NODE_PASS, .cost = 1.2};
static const Kernel sun_kernel = {KERNEL_OF(light_sun), .kind = NODE_PASS, .cost = 0.6};
static const Kernel direct_kernel = {KERNEL_OF(light_direct), .kind = NODE_PASS, .cost = 1};
static const Kernel reflect_kernel = {KERNEL_OF(light_reflect), .kind = NODE_PASS, .cost = 0.5};
static const Kernel bounce_kernel = {KERNEL_OF(light_bounce), .kind = NODE_PASS, .cost = 1};

typedef struct {
  Workspace *space;
  const Lighting *lighting;
  Map heights;
  double relief;   // From the lowest point to the highest, in pixels.
  double farthest; // The longest that a ray may be, in pixels.
} Scene;

// ---- Rays ----

// Azimuths run clockwise from the top of the picture.
static Ray ray_towards(double azimuth, int number) {
  const Turn turn = exact_turn(azimuth);
  return make_ray(turn.sine, -turn.cosine, number);
}

static Heading heading_of(const Scene *scene, const Ray *ray) {
  return (Heading){(float)ray->direction[0], (float)ray->direction[1], (float)scene->relief};
}

// The spacing of a ray's steps along its major axis. The step after `place` is `gap` times that
// distance further on. The spacing grows faster beyond `low`, since ground that far away can only
// be low in the sky.
typedef struct {
  double place, gap, low;
} Spacing;

static double stride_of(Spacing spacing) {
  return fmax(spacing.place * spacing.gap * (1 + spacing.place / spacing.low), 1);
}

static int steps_to(Spacing spacing, double last) {
  int count = 0;
  for (; spacing.place <= last; count++)
    spacing.place += stride_of(spacing);
  return count;
}

// Finds the closest spacing that still reaches `last` within that many passes.
static Spacing fit_spacing(double last, double low, int passes) {
  double enough = 1, too_small = 0;
  for (int i = 0; i < 16; i++) {
    const double gap = (enough + too_small) / 2;
    if (steps_to((Spacing){1, gap, low}, last) <= passes * MARCH_STEPS)
      enough = gap;
    else
      too_small = gap;
  }
  return (Spacing){1, enough, low};
}

// Returns the parameters of the next pass along the ray, and advances `spacing` past its steps.
static March next_march(const Scene *scene, const Ray *ray, Spacing *spacing) {
  const Size size = scene->space->size;
  March march = {.heading = heading_of(scene, ray),
                 .course = {(float)(ray->direction[0] / ray->along),
                            (float)(ray->direction[1] / ray->along), (float)ray->along,
                            scene->space->wraps, (int)size.width, (int)size.height,
                            1 / (float)size.width, 1 / (float)size.height},
                 .gap = (float)spacing->gap,
                 .gap_growth = (float)(spacing->gap / spacing->low),
                 .across_x = ray->major,
                 .across_y = 1 - ray->major};
  double stride = 1;
  for (int i = 0; i < MARCH_STEPS; i++) {
    stride = stride_of(*spacing);
    march.steps[i] = ray_step(ray, floor(spacing->place + (stride - 1) * ray->stagger), 1);
    spacing->place = fmin(spacing->place + stride, FARTHEST);
  }
  // The search halves the gap until no pixel is left between the two most distant steps.
  while (march.searches < MOST_SEARCHES && stride > 1 << march.searches)
    march.searches++;
  return march;
}

// The spacing for a ray of one pass. `reach` is in multiples of the relief.
static Spacing short_spacing(const Scene *scene, const Ray *ray, double reach) {
  const double last = fmin(reach * scene->relief, scene->farthest) * ray->along;
  return fit_spacing(last, fmax(3 * scene->relief, last / 4) + 1, 1);
}

// Returns a map of the steepest slope from each pixel up to the ground along the ray, at least 0.
static Map find_horizon(const Scene *scene, const Ray *ray, Spacing spacing, int passes) {
  Map horizon = NULL;
  for (int pass = 0; pass < passes; pass++) {
    March march = next_march(scene, ray, &spacing);
    march.continues = pass > 0;
    map_run(scene->space, (MapPass){&march_kernel,
                                    &march,
                                    {scene->heights, horizon ? horizon : scene->heights},
                                    {&horizon}});
  }
  return horizon;
}

// Runs a kernel that adds a horizon's light to `sum`, and frees the horizon.
static void add_up(const Scene *scene, const Kernel *kernel, const void *params, Map horizon,
                   Map *sum) {
  map_run(scene->space,
          (MapPass){kernel, params, {scene->heights, horizon, *sum ? *sum : horizon}, {sum}});
  map_free(&horizon);
}

// ---- Direct light ----

static Map sum_sky(const Scene *scene) {
  Map sum = NULL;
  for (int i = 0; i < SKY_RAYS; i++) {
    const Ray ray = ray_towards((i + 0.5) * 360 / SKY_RAYS, i);
    const SkySector sector = {heading_of(scene, &ray), .continues = i > 0};
    add_up(scene, &sky_kernel, &sector,
           find_horizon(scene, &ray, short_spacing(scene, &ray, SKY_REACH), 1), &sum);
  }
  return sum;
}

static double slope_of(double degrees) {
  const Turn turn = exact_turn(fmax(fmin(degrees, 89.9), -89.9));
  return turn.sine / turn.cosine;
}

// The unit disc is cut into `count` vertical strips. Returns the x of a strip's middle.
static double strip_place(int strip, int count) {
  return (2.0 * strip + 1) / count - 1;
}

static double strip_length(int strip, int count) {
  return sqrt(1 - strip_place(strip, count) * strip_place(strip, count));
}

// Returns the share of the sun's disc that each pixel sees. The rays are under two pixels apart at
// the end of the longest shadow, and four steps fall within the penumbra of any shadow.
static Map sum_sun(const Scene *scene) {
  const double radius = fmax(scene->lighting->sun_size / 2, 0.01),
               elevation = scene->lighting->elevation;
  const double bottom = fmax(slope_of(elevation - radius), 1e-3);
  const double reach = fmin(scene->relief / bottom, scene->farthest);
  const double gap = fmin((slope_of(elevation + radius) - bottom) / bottom / 4, 0.05);
  const double spread = radius / fmax(exact_turn(elevation).cosine, radius / 90);
  const int count = (int)clamp((int64_t)ceil(reach * spread * M_PI / 180), 1, MOST_SUN_RAYS);
  const Turn up = exact_turn(fmin(elevation, 89.9));
  double all = 0;
  for (int i = 0; i < count; i++)
    all += strip_length(i, count);
  Map sum = NULL;
  for (int i = 0; i < count; i++) {
    const Ray ray = ray_towards(scene->lighting->azimuth + spread * strip_place(i, count), i);
    const SunStrip strip = {(float)up.sine, (float)up.cosine,
                            (float)(0.5 / slope_of(radius * strip_length(i, count))),
                            (float)(strip_length(i, count) / all), .continues = i > 0};
    const double last = fmax(reach * ray.along, 1);
    const int passes = (int)divide_up(steps_to((Spacing){1, gap, INFINITY}, last), MARCH_STEPS);
    add_up(scene, &sun_kernel, &strip,
           find_horizon(scene, &ray, fit_spacing(last, INFINITY, passes), passes), &sum);
  }
  return sum;
}

static void find_direct_light(const Scene *scene, Map *light, Map *ground_share) {
  const Lighting *lighting = scene->lighting;
  const Turn up = exact_turn(lighting->elevation);
  const Ray ray = ray_towards(lighting->azimuth, 0);
  const double strength = 1 - lighting->sky, level = strength * up.cosine;
  const Daylight params = {(float)(level * ray.direction[0]),
                           (float)(level * ray.direction[1]),
                           (float)(strength * up.sine),
                           (float)lighting->sky,
                           1.0f / SKY_RAYS,
                           (float)scene->relief};
  Map sky = sum_sky(scene), sun = strength > 0 ? sum_sun(scene) : NULL;
  map_run(scene->space, (MapPass){&direct_kernel,
                                  &params,
                                  {scene->heights, sky, sun ? sun : sky},
                                  {light, ground_share}});
  map_free(&sky);
  map_free(&sun);
}

// ---- Bounces ----

static const Kernel *gather_kernel_for(int channels) {
  return channels == 1 ? &gather_grey_kernel : &gather_colour_kernel;
}

// Gathers the light in `sent` over all bounce rays. sums[0] gets the total weight, and the rest get
// the weighted sum of each colour.
static void gather(const Scene *scene, const Map *sent, int channels, Map sums[1 + COLOURS]) {
  for (int number = 0; number < BOUNCE_RAYS; number++) {
    const Ray ray = ray_towards((number + 0.25) * 360 / BOUNCE_RAYS, number);
    Spacing spacing = short_spacing(scene, &ray, BOUNCE_REACH);
    March march = next_march(scene, &ray, &spacing);
    march.colours = channels;
    march.continues = number > 0;
    MapPass pass = {gather_kernel_for(channels), &march};
    for (int i = 0; i <= channels; i++) {
      pass.inputs[i] = i == 0 ? scene->heights : sent[i - 1];
      pass.inputs[1 + channels + i] = number > 0 ? sums[i] : scene->heights;
      pass.outputs[i] = &sums[i];
    }
    map_run(scene->space, pass);
  }
}

static void light_slice(const Scene *scene, int64_t slice, int channels) {
  Workspace *space = scene->space;
  Map direct = NULL, ground_share = NULL, light[COLOURS] = {0};
  find_direct_light(scene, &direct, &ground_share);
  for (int bounce = 0; bounce < scene->lighting->bounces && !workspace_is_over(space); bounce++) {
    Map sent[COLOURS] = {0}, sums[1 + COLOURS] = {0};
    for (int i = 0; i < channels; i++) {
      sent[i] = map_load(space, 1 + i, slice);
      map_run(space, (MapPass){&reflect_kernel,
                               &(Reflect){1e-12f},
                               {bounce > 0 ? light[i] : direct, sent[i]},
                               {&sent[i]}});
      map_free(&light[i]);
    }
    gather(scene, sent, channels, sums);
    for (int i = 0; i < channels; i++)
      map_run(space, (MapPass){&bounce_kernel,
                               &(Bounce){1e-4f},
                               {direct, ground_share, sums[1 + i], sums[0], sent[i]},
                               {&light[i]}});
    map_free_all(sent, COLOURS);
    map_free_all(sums, 1 + COLOURS);
  }
  for (int i = 0; i < channels; i++)
    map_store(space, light[i] ? light[i] : direct, i, slice);
  map_free_all(light, COLOURS);
  map_free(&direct);
  map_free(&ground_share);
}

static void light_slices(Workspace *space) {
  const Lighting *lighting = space->node->params;
  const float lowest = space->measured[0].min;
  const double relief = lighting->height * heights_above(space, lowest) * (double)space->size.width;
  // The bounds keep the squares of slopes within the normal floats.
  Scene scene = {
      space, lighting, .relief = relief < 1e-6 ? 0 : fmin(relief, 1e9),
      .farthest = fmin(2.0 * (double)larger(space->size.width, space->size.height), FARTHEST / 2)};
  for (int64_t slice = 0; slice < space->slices && !workspace_is_over(space); slice++) {
    scene.heights = heights_load(space, slice, lowest);
    light_slice(&scene, slice, space->node->input_count - 1);
    map_free(&scene.heights);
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
  // This is an estimate. The number of steps depends on the range of the heights, which is not yet
  // known.
  const double bounce_cost = BOUNCE_RAYS * gather_kernel_for(channels)->cost;
  const double cost = (SKY_RAYS + 12) * march_kernel.cost + SKY_RAYS * sky_kernel.cost +
                      (double)lighting->bounces * bounce_cost;
  Node node = {&kernel, lighting, .cost = cost * (double)graph->picture.slices,
               .bound = 1 + (double)lighting->bounces};
  add_input(&node, heights);
  for (int i = 0; i < channels; i++)
    add_steering_input(&node, albedo.nodes[i]);
  node.measurement = heights_measure(graph, &node, lighting->height, "the albedo");
  return add_algorithm(
      graph, node, (MapCounts){.peak_maps = 3 + 2 * (1 + COLOURS) + channels, .results = channels});
}
