// The sun's disc is cut into vertical strips, and each strip is visible above the horizon of one
// ray. Which point of a stretch of the ray casts the longest shadow does not depend on where the
// shadow falls. So that point, the crest, is found once for the stretch that starts at each pixel,
// and the crests of short stretches give those of longer ones, level by level. A ray then visits
// only a few crests at each level, and yet misses no pixel. Each level interpolates between rays
// once more, which blurs the crests. So a level starts only where the finer one ends.
#include "steps/terrain/sunlight.h"

#include <float.h>

#include "base/exact.h"

#include "terrain/sun.glsl"

enum {
  MOST_STRIPS = 32,
  LEAST_GROUPS = 4, // With 2, the sun's error on rough ridges doubles.
  // The most that the stride grows from one level to the next. Stretches then overlap, so that a
  // thin wall lies wholly within one of them even where a step interpolates between two rays.
  MOST_GROWTH = SUN_STEPS - 1,
  MOST_LEVELS = 6, // Enough for the longest ray.
};

static void fold_pass(const Node *node, const Placement *at, void *params) {
  (void)node;
  SunPass *pass = params;
  scene_fold_steps(pass->steps, SUN_STEPS, pass->ground, at->rect);
}

static void fold_near(const Node *node, const Placement *at, void *params) {
  (void)node;
  NearSun *near_sun = params;
  scene_fold_steps(near_sun->steps, NEAR_STEPS, near_sun->ground, at->rect);
}

static const Kernel near_kernel = {KERNEL_OF(light_near_sun), .kind = NODE_PASS, .cost = 4,
                                   .place = fold_near, .far_inputs = 1};
static const Kernel crest_kernel = {KERNEL_OF(light_crest), .kind = NODE_PASS, .cost = 4,
                                    .place = fold_pass, .far_inputs = 1};
static const Kernel sun_kernel = {KERNEL_OF(light_sun), .kind = NODE_PASS, .cost = 4,
                                  .place = fold_pass, .far_inputs = 1};

static double slope_of(double degrees) {
  const Turn turn = exact_turn(fmax(fmin(degrees, 89.9), -89.9));
  return turn.sine / turn.cosine;
}

// ---- The disc ----

typedef struct {
  double radius; // In degrees.
  double spread; // Half of its width in azimuth, in degrees.
  int strips;
  int levels;
  // In pixels along the major axis: between the steps of each level, and to its first step. Level 0
  // is the pixel's own steps.
  int strides[MOST_LEVELS], starts[MOST_LEVELS];
} Disc;

// Returns the x of a strip's middle on the unit disc. A fractional strip lies between two.
static double strip_place(const Disc *disc, double strip) {
  return (2 * strip + 1) / disc->strips - 1;
}

static double strip_length(const Disc *disc, int strip) {
  return sqrt(1 - strip_place(disc, strip) * strip_place(disc, strip));
}

static double strip_share(const Disc *disc, int strip) {
  double all = 0;
  for (int i = 0; i < disc->strips; i++)
    all += strip_length(disc, i);
  return strip_length(disc, strip) / all;
}

static Ray strip_ray(const Scene *scene, const Disc *disc, double strip) {
  return scene_ray(scene->lighting->azimuth + disc->spread * strip_place(disc, strip), 0);
}

// How many rays it takes to keep them at most two pixels apart at this distance.
static int rays_for(const Disc *disc, double distance, int most) {
  const double width = 2 * distance * disc->spread * M_PI / 180;
  return (int)clamp((int64_t)ceil(width / 2), 1, most);
}

// Chooses the fewest levels that reach `last` pixels along the major axis.
static void choose_strides(Disc *disc, double last) {
  int stride = (int)fmax(ceil((last - NEAR_STEPS) / SUN_STEPS), 1);
  disc->levels = 2;
  for (int most = MOST_GROWTH; most < stride; most *= MOST_GROWTH)
    disc->levels++;
  for (int level = disc->levels - 1; level > 0; level--) {
    disc->strides[level] = stride;
    stride = (int)divide_up(stride, MOST_GROWTH);
  }
  disc->strides[0] = disc->starts[0] = 1;
  disc->starts[1] = 1 + NEAR_STEPS;
  for (int level = 2; level < disc->levels; level++)
    disc->starts[level] = disc->starts[level - 1] + SUN_STEPS * disc->strides[level - 1];
}

static Disc describe_disc(const Scene *scene) {
  const Lighting *lighting = scene->lighting;
  Disc disc = {fmax(lighting->sun_size / 2, 0.01)};
  disc.spread = disc.radius / fmax(exact_turn(lighting->elevation).cosine, disc.radius / 90);
  const double bottom = fmax(slope_of(lighting->elevation - disc.radius), 1e-3);
  const double longest_shadow = fmin(scene->ground.relief / bottom, scene->farthest);
  disc.strips = rays_for(&disc, longest_shadow, MOST_STRIPS);
  double along = 0;
  for (int strip = 0; strip < disc.strips; strip++)
    along = fmax(along, strip_ray(scene, &disc, strip).along);
  choose_strides(&disc, longest_shadow * along);
  return disc;
}

// ---- Rays ----

// What a ray has found in the levels so far.
typedef struct {
  Map crests; // NULL at level 0.
  Map horizon;
} Trace;

// The distance in pixels that the distance bits of a level's crests stand for, for each unit of
// their value.
static double distance_scale(const Disc *disc, int level) {
  int stretch = 0;
  for (int i = 0; i < level; i++)
    stretch += (SUN_STEPS - 1) * disc->strides[i];
  return stretch * M_SQRT2 / (DISTANCE_BITS * (double)FLT_EPSILON); // A diagonal is the longest.
}

// The pass's first step is `start` pixels away along the major axis.
static SunPass describe_pass(const Scene *scene, const Disc *disc, double strip, int level,
                             int start) {
  const Ray ray = strip_ray(scene, disc, strip);
  const double slope = fmax(slope_of(scene->lighting->elevation), 1e-3);
  SunPass pass = {.ground = scene->ground,
                  .heading = scene_heading(&ray),
                  .slope = (float)slope,
                  .unpack = (float)distance_scale(disc, level),
                  .cosine = 1};
  pass.ground.relief = fmaxf(pass.ground.relief, 1e-6f);
  pass.drop = (float)(slope / pass.ground.relief);
  for (int i = 0; i < SUN_STEPS; i++) {
    const int whole = start + i * disc->strides[level];
    if (whole > 0)
      pass.steps[i] = ray_step(&ray, whole, 1);
    pass.steps[i].scale = (float)(whole / ray.along);
  }
  return pass;
}

static Map find_near_horizon(const Scene *scene, const Ray *ray) {
  NearSun near_sun = {.ground = scene->ground, .heading = scene_heading(ray)};
  for (int i = 0; i < NEAR_STEPS; i++)
    near_sun.steps[i] = ray_step(ray, i + 1, scene->ground.relief);
  Map horizon = NULL;
  map_run(scene->space, (MapPass){&near_kernel, &near_sun, {scene->heights}, {&horizon}});
  return horizon;
}

static void raise_horizon(const Scene *scene, const SunPass *pass, const Trace *trace,
                          Map *result) {
  map_run(scene->space, (MapPass){&sun_kernel,
                                  pass,
                                  {trace->crests, scene->heights, trace->horizon,
                                   scene_or_heights(scene, *result)},
                                  {result},
                                  .updates = MAX_CHANNELS});
}

// Traces every level but the last, and finds the crests for that one.
static Trace trace_nearby(const Scene *scene, const Disc *disc, double strip) {
  const Ray ray = strip_ray(scene, disc, strip);
  Trace trace = {.horizon = find_near_horizon(scene, &ray)};
  for (int level = 0; level < disc->levels - 1; level++) {
    if (level > 0) {
      const SunPass pass = describe_pass(scene, disc, strip, level, disc->starts[level]);
      raise_horizon(scene, &pass, &trace, &trace.horizon);
    }
    SunPass join = describe_pass(scene, disc, strip, level, 0);
    join.pack = (float)(1 / distance_scale(disc, level + 1));
    map_run(
        scene->space,
        (MapPass){&crest_kernel, &join, {scene_or_heights(scene, trace.crests)}, {&trace.crests}});
  }
  return trace;
}

static void add_strip(const Scene *scene, const Disc *disc, int strip, const Trace *trace,
                      Map *sum) {
  const int level = disc->levels - 1;
  SunPass pass = describe_pass(scene, disc, strip, level, disc->starts[level]);
  const Turn up = exact_turn(fmin(scene->lighting->elevation, 89.9));
  pass.sine = (float)up.sine;
  pass.cosine = (float)up.cosine;
  pass.per_tangent = (float)(0.5 / slope_of(disc->radius * strip_length(disc, strip)));
  pass.weight = (float)strip_share(disc, strip);
  pass.continues = strip > 0;
  raise_horizon(scene, &pass, trace, sum);
}

// Neighbouring rays have hardly parted before their last level, so each group of them shares the
// earlier levels.
Map sunlight_share(const Scene *scene) {
  const Disc disc = describe_disc(scene);
  const int groups = (int)larger(rays_for(&disc, disc.starts[disc.levels - 1], disc.strips),
                                 smaller(LEAST_GROUPS, disc.strips));
  Map sum = NULL;
  for (int group = 0; group < groups; group++) {
    const int first = group * disc.strips / groups, end = (group + 1) * disc.strips / groups;
    Trace trace = trace_nearby(scene, &disc, (first + end - 1) / 2.0);
    for (int strip = first; strip < end; strip++)
      add_strip(scene, &disc, strip, &trace, &sum);
    map_free(&trace.crests);
    map_free(&trace.horizon);
  }
  return sum;
}
