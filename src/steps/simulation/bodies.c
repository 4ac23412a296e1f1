#include "steps/simulation/bodies.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/rect.h"

// The softening length of the discs. It is wide enough for their inner orbits at a long time step.
#define SOFT_CORE 0.16

typedef struct {
  double x, y, z;
} Vector3;

static double open_unit(Random *random) {
  return random_unit(random) + 0x1p-25;
}

static double gaussian(Random *random) {
  const double radius = sqrt(-2 * log(open_unit(random)));
  return radius * cos(2 * M_PI * random_unit(random));
}

static Vector3 random_vector(Random *random, double length) {
  const double z = 2 * random_unit(random) - 1, angle = 2 * M_PI * random_unit(random);
  const double ring = length * sqrt(1 - z * z);
  return (Vector3){ring * cos(angle), ring * sin(angle), length * z};
}

static void set_vector(float to[3], Vector3 from) {
  to[0] = (float)from.x;
  to[1] = (float)from.y;
  to[2] = (float)from.z;
}

// `youth` runs from old, warm stars at 0 to young, blue ones at 1. Below 0, the colour turns to the
// white glare of a crowded core.
static Look star(double youth, double opacity, double size) {
  const float t = (float)fmin(fmax(youth, 0), 1);
  const float glare = (float)fmin(fmax(-2 * youth, 0), 1);
  return (Look){{1 - 0.5f * t, 0.8f - 0.12f * t + 0.2f * glare, 0.55f + 0.45f * t + 0.4f * glare},
                (float)opacity,
                (float)size};
}

// Most bodies represent the glow of many stars, and some a single bright star.
static Look random_star(Random *random, double youth) {
  const double kind = random_unit(random), shade = youth + 0.15 * gaussian(random);
  return kind < 0.3   ? star(shade, 0.035, 5)
         : kind < 0.9 ? star(shade, 0.16, 1.7)
                      : star(shade, 0.9, 0.6);
}

typedef struct {
  double mass, core_share; // The core is the first body.
  double arms;             // How closely the stars keep to two spiral arms, from 0 to 1.
  double tilt, turn;       // About the x axis, and then about the z axis.
  Vector3 position, velocity;
} Disc;

static Vector3 placed(const Disc *disc, Vector3 flat, Vector3 offset) {
  const double y = flat.y * cos(disc->tilt) - flat.z * sin(disc->tilt);
  return (Vector3){offset.x + flat.x * cos(disc->turn) - y * sin(disc->turn),
                   offset.y + flat.x * sin(disc->turn) + y * cos(disc->turn),
                   offset.z + flat.y * sin(disc->tilt) + flat.z * cos(disc->tilt)};
}

// Makes an exponential disc of radius about 1, on circular orbits. Some bodies are dark dust, which
// hides the stars behind it.
static void make_disc(Body *bodies, Look *looks, int64_t count, const Disc *disc, Random *random) {
  const double scale = 0.27, phase = 2 * M_PI * random_unit(random);
  for (int64_t i = 0; i < count; i++) {
    double radius = 0;
    while (i > 0 && (radius == 0 || radius > 1.15))
      radius = -scale * log(open_unit(random) * open_unit(random));
    const bool in_arm = random_unit(random) < disc->arms;
    const double angle =
        in_arm ? phase + M_PI * (double)(i % 2) - 1.2 * radius + 0.25 * gaussian(random)
               : 2 * M_PI * random_unit(random);
    const double within = 1 - (1 + radius / scale) * exp(-radius / scale);
    const double pull = disc->mass * (disc->core_share + (1 - disc->core_share) * within) /
                        pow(radius * radius + SOFT_CORE * SOFT_CORE, 1.5);
    const double speed = radius * sqrt(pull) * (1 + 0.02 * gaussian(random));
    const double height = i > 0 ? 0.015 * gaussian(random) : 0;
    set_vector(
        bodies[i].position,
        placed(disc, (Vector3){radius * cos(angle), radius * sin(angle), height}, disc->position));
    set_vector(bodies[i].velocity,
               placed(disc, (Vector3){-speed * sin(angle), speed * cos(angle), 0}, disc->velocity));
    bodies[i].mass = (float)(disc->mass * (i == 0 ? disc->core_share
                                                  : (1 - disc->core_share) / (double)(count - 1)));
    const bool dust = in_arm && radius > 0.2 && random_unit(random) < 0.12;
    looks[i] = dust ? (Look){{0.16f, 0.08f, 0.05f}, 0.3f, 1.8f}
                    : random_star(random, fmin(4 * radius - 0.85, 1.7 * radius - 0.25));
  }
}

static void make_galaxy(Bodies all, Random *random) {
  make_disc(all.bodies, all.looks, all.count,
            &(Disc){.mass = 1, .core_share = 0.8, .arms = 0.7, .tilt = 0.8, .turn = 0.5}, random);
}

// Both discs spin in the direction of their orbit, which gives the longest tails (Toomre and
// Toomre, 1972).
static void make_collision(Bodies all, Random *random) {
  const int64_t first = divide_up(all.count, 2);
  Disc disc = {.mass = 1,
               .core_share = 0.85,
               .tilt = 0.3,
               .turn = 0.4,
               .position = {-0.35, 1.25, 0},
               .velocity = {-0.28, -0.5, 0}};
  make_disc(all.bodies, all.looks, first, &disc, random);
  disc.tilt = -0.7;
  disc.position = (Vector3){-disc.position.x, -disc.position.y, 0};
  disc.velocity = (Vector3){-disc.velocity.x, -disc.velocity.y, 0};
  make_disc(all.bodies + first, all.looks + first, all.count - first, &disc, random);
}

// A Plummer sphere of unit mass and scale, sampled as in Aarseth, Henon and Wielen (1974).
static void make_cluster(Bodies all, Random *random) {
  for (int64_t i = 0; i < all.count; i++) {
    const double radius = 1 / sqrt(pow(0.96 * open_unit(random), -2.0 / 3) - 1);
    double share = 0; // A fraction of the escape velocity.
    do
      share = random_unit(random);
    while (0.1 * random_unit(random) > share * share * pow(1 - share * share, 3.5));
    set_vector(all.bodies[i].position, random_vector(random, radius));
    set_vector(all.bodies[i].velocity,
               random_vector(random, share * sqrt(2) * pow(1 + radius * radius, -0.25)));
    all.bodies[i].mass = (float)(1 / (double)all.count);
    all.looks[i] =
        random_star(random, random_unit(random) < 0.15 ? 0.9 : fmin(0.6 * radius - 0.7, 0.1));
  }
}

const char *const body_preset_names[] = {"galaxy", "collision", "cluster", NULL};

static const BodyPreset presets[COUNT(body_preset_names)] = {
    {make_galaxy, .steps = 25, .dt = 0.04, .softening = SOFT_CORE, .view = 2.6},
    {make_collision, .steps = 45, .dt = 0.085, .softening = SOFT_CORE, .view = 7},
    {make_cluster, .steps = 25, .dt = 0.03, .softening = 0.05, .view = 8},
    {NULL, .steps = 25, .dt = 0.02, .softening = 0.05},
};

const BodyPreset *find_body_preset(const char *name) {
  int i = 0;
  while (body_preset_names[i] && strcmp(name, body_preset_names[i]) != 0)
    i++;
  return &presets[i];
}

bool check_body_file(const Raster *raster, Error *error) {
  if (raster->width != BODY_COLUMNS || raster->channels != 1 || raster->slices != 1 ||
      raster->depth != 32)
    return fail(error,
                "it must be floats of shape (N, 7): x, y, z, vx, vy, vz and mass; it has %" PRId64
                " rows of %" PRId64 "%s",
                raster->height, raster->width,
                raster->depth != 32                     ? " integers"
                : raster->channels * raster->slices > 1 ? ", and a further axis"
                                                        : "");
  if (raster->height > MAX_BODIES)
    return refuse(error, "it has %" PRId64 " bodies, and the limit is %d", raster->height,
                  MAX_BODIES);
  for (int64_t i = 0; i < raster->height * BODY_COLUMNS; i++)
    if (!isfinite(((const float *)raster->samples)[i]))
      return fail(error, "row %" PRId64 ", counted from 0, has NaN or infinity", i / BODY_COLUMNS);
  return true;
}

void give_plain_looks(Bodies bodies) {
  for (int64_t i = 0; i < bodies.count; i++)
    bodies.looks[i] = star((double)i / (double)larger(bodies.count - 1, 1), 0.6, 1.3);
}

double fitting_view(Bodies bodies) {
  double sum = 0;
  for (int64_t i = 0; i < bodies.count; i++)
    sum += hypot((double)bodies.bodies[i].position[0], (double)bodies.bodies[i].position[1]);
  return sum > 0 ? 5 * sum / (double)bodies.count : 1;
}
