// The sun's disc is cut into vertical strips, and each strip is visible above the horizon of one
// ray. Which point of a stretch of the ray casts the longest shadow does not depend on where the
// shadow falls. So that point, the crest, is found once for the stretch that starts at each pixel,
// and the crests of short stretches give those of longer ones, level by level. A ray then visits
// only a few crests at each level, and yet misses no pixel.
#include "steps/terrain/sunlight.h"

#include "base/exact.h"

#include "terrain/sun.glsl"

enum {
  MOST_STRIPS = 32,
  // The most that the stride grows from one level to the next. Stretches then overlap, so that a
  // thin wall lies wholly within one of them even where a step interpolates between two rays.
  MOST_GROWTH = SUN_STEPS - 1,
  MOST_LEVELS = 7, // Enough for the longest ray.
};

static void fold_pass(const Node *node, const Placement *at, void *params) {
  (void)node;
  SunPass *pass = params;
  scene_fold_steps(pass->steps, SUN_STEPS, pass->ground, at->rect);
}

static const Kernel crest_kernel = {KERNEL_OF(light_crest), .kind = NODE_PASS, .cost = 4,
                                    .place = fold_pass, .far_inputs = 2};
static const Kernel sun_kernel = {KERNEL_OF(light_sun), .kind = NODE_PASS, .cost = 4,
                                  .place = fold_pass, .far_inputs = 2};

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
  int strides[MOST_LEVELS]; // Between the steps of each level, in pixels along the major axis.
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

// How many rays it takes to keep them at most `apart` pixels apart at this distance.
static int rays_for(const Disc *disc, double distance, double apart, int most) {
  const double width = 2 * distance * disc->spread * M_PI / 180;
  return (int)clamp((int64_t)ceil(width / apart), 1, most);
}

// Chooses the fewest levels that reach `last` pixels along the major axis.
static void choose_strides(Disc *disc, double last) {
  disc->levels = disc->strides[0] = 1;
  if (last <= SUN_STEPS)
    return;
  // The last step's stretch is a stride long too.
  int stride = (int)ceil(last / (SUN_STEPS + 1));
  disc->levels = 2;
  for (int most = MOST_GROWTH; most < stride; most *= MOST_GROWTH)
    disc->levels++;
  for (int level = disc->levels - 1; level > 0; level--) {
    disc->strides[level] = stride;
    stride = (int)divide_up(stride, MOST_GROWTH);
  }
}

static Disc describe_disc(const Scene *scene) {
  const Lighting *lighting = scene->lighting;
  Disc disc = {fmax(lighting->sun_size / 2, 0.01)};
  disc.spread = disc.radius / fmax(exact_turn(lighting->elevation).cosine, disc.radius / 90);
  const double bottom = fmax(slope_of(lighting->elevation - disc.radius), 1e-3);
  const double longest_shadow = fmin(scene->ground.relief / bottom, scene->farthest);
  disc.strips = rays_for(&disc, longest_shadow, 2, MOST_STRIPS);
  double along = 0;
  for (int strip = 0; strip < disc.strips; strip++)
    along = fmax(along, strip_ray(scene, &disc, strip).along);
  choose_strides(&disc, longest_shadow * along);
  return disc;
}

// ---- Rays ----

// What a ray has found in the levels so far. The maps are NULL before the first.
typedef struct {
  Map crest_heights, crest_distances;
  Map horizon;
} Trace;

// The pass's first step is `first` strides away.
static SunPass describe_pass(const Scene *scene, const Disc *disc, double strip, int level,
                             int first) {
  const Lighting *lighting = scene->lighting;
  const Ray ray = strip_ray(scene, disc, strip);
  SunPass pass = {.ground = scene->ground,
                  .heading = scene_heading(&ray),
                  .has_crests = level > 0 ? 1 : 0,
                  .slope = (float)fmax(slope_of(lighting->elevation), 1e-3),
                  .cosine = 1};
  for (int i = 0; i < SUN_STEPS; i++) {
    const int whole = (first + i) * disc->strides[level];
    if (whole > 0)
      pass.steps[i] = ray_step(&ray, whole, 1);
    pass.steps[i].scale = (float)(whole / ray.along);
  }
  return pass;
}

static void raise_horizon(const Scene *scene, const SunPass *pass, const Trace *trace,
                          Map *result) {
  map_run(scene->space,
          (MapPass){&sun_kernel,
                    pass,
                    {scene_or_heights(scene, trace->crest_heights),
                     scene_or_heights(scene, trace->crest_distances), scene->heights,
                     scene_or_heights(scene, trace->horizon), scene_or_heights(scene, *result)},
                    {result}});
}

// Traces every level but the last.
static Trace trace_nearby(const Scene *scene, const Disc *disc, double strip) {
  Trace trace = {0};
  for (int level = 0; level < disc->levels - 1; level++) {
    SunPass pass = describe_pass(scene, disc, strip, level, 1);
    raise_horizon(scene, &pass, &trace, &trace.horizon);
    pass = describe_pass(scene, disc, strip, level, 0);
    map_run(scene->space, (MapPass){&crest_kernel,
                                    &pass,
                                    {scene_or_heights(scene, trace.crest_heights),
                                     scene_or_heights(scene, trace.crest_distances)},
                                    {&trace.crest_heights, &trace.crest_distances}});
  }
  return trace;
}

static void add_strip(const Scene *scene, const Disc *disc, int strip, const Trace *trace,
                      Map *sum) {
  SunPass pass = describe_pass(scene, disc, strip, disc->levels - 1, 1);
  const Turn up = exact_turn(fmin(scene->lighting->elevation, 89.9));
  pass.sine = (float)up.sine;
  pass.cosine = (float)up.cosine;
  pass.per_tangent = (float)(0.5 / slope_of(disc->radius * strip_length(disc, strip)));
  pass.weight = (float)strip_share(disc, strip);
  pass.continues = strip > 0;
  raise_horizon(scene, &pass, trace, sum);
}

// Neighbouring rays have hardly parted before their last level, so they share the earlier levels.
Map sunlight_share(const Scene *scene) {
  const Disc disc = describe_disc(scene);
  const int nearby = disc.levels > 1 ? (SUN_STEPS + 1) * disc.strides[disc.levels - 2] : 0;
  const int groups = rays_for(&disc, nearby, 1, disc.strips);
  Map sum = NULL;
  for (int group = 0; group < groups; group++) {
    const int first = group * disc.strips / groups, end = (group + 1) * disc.strips / groups;
    Trace trace = trace_nearby(scene, &disc, (first + end - 1) / 2.0);
    for (int strip = first; strip < end; strip++)
      add_strip(scene, &disc, strip, &trace, &sum);
    map_free_all((Map[]){trace.crest_heights, trace.crest_distances, trace.horizon}, 3);
  }
  return sum;
}
