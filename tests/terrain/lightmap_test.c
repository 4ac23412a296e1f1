// --lightmap, against closed forms, a path tracer and a ray tracer.
#include "support.h"

#include "base/random.h"

typedef struct {
  double x, y, z; // Across the groove, along it, and up.
} Vector;

static double dot(Vector a, Vector b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

static double radians(double degrees) {
  return degrees * M_PI / 180;
}

// An endless groove, whose walls are z = slope |x| for x from -1 to 1.
typedef struct {
  double slope, albedo, sky;
  Vector sun;
  int bounces;
} Groove;

static Vector wall_normal(const Groove *groove, double x) {
  const double length = hypot(groove->slope, 1);
  return (Vector){-copysign(groove->slope, x) / length, 0, 1 / length};
}

// Where a ray from one wall meets the other; NaN if it leaves.
static double hit_place(const Groove *groove, double x, Vector ray) {
  const double other = -copysign(groove->slope, x);
  const double distance = 2 * groove->slope * fabs(x) / (other * ray.x - ray.z);
  const double place = x + distance * ray.x;
  return distance > 0 && fabs(place) <= 1 ? place : NAN;
}

static Vector diffuse_ray(Random *random, Vector normal) {
  const double radius = sqrt(random_unit(random)), angle = 2 * M_PI * random_unit(random);
  const double up = sqrt(1 - radius * radius), aside = radius * cos(angle);
  return (Vector){up * normal.x + aside * normal.z, radius * sin(angle),
                  up * normal.z - aside * normal.x};
}

static double trace_path(const Groove *groove, double x, Random *random) {
  double light = 0, carried = 1;
  for (int bounce = 0; bounce <= groove->bounces; bounce++) {
    const Vector normal = wall_normal(groove, x);
    if (isnan(hit_place(groove, x, groove->sun)))
      light += carried * (1 - groove->sky) * fmax(dot(normal, groove->sun), 0);
    x = hit_place(groove, x, diffuse_ray(random, normal));
    if (isnan(x))
      return light + carried * groove->sky;
    carried *= groove->albedo;
  }
  return light;
}

static double traced_light(const Groove *groove, double x) {
  enum { PATHS = 100000 };
  Random random = random_start(1, 0);
  double sum = 0;
  for (int i = 0; i < PATHS; i++)
    sum += trace_path(groove, x, &random);
  return sum / PATHS;
}

enum { PERIOD = 256 };

// The floor lies on the wrap, and the walls rise by HEIGHT.
static void save_groove(bool down) {
  const Pixels groove = new_pixels(PERIOD, down ? PERIOD : 8, 1);
  for (int y = 0; y < groove.height; y++)
    for (int x = 0; x < PERIOD; x++)
      *pixel(groove, x, y) = 0.5f - fabsf((float)(down ? y : x) / PERIOD - 0.5f);
  save_npy("groove.npy", groove);
}

TEST(a_groove_matches_a_path_tracer) {
  const Vector high = {cos(radians(70)) * sin(radians(60)), 0, sin(radians(70))};
  const Vector low = {-cos(radians(30)), 0, sin(radians(30))};
  const struct {
    Groove groove;
    const char *sun;
    double tolerance; // For each pixel, as a fraction of its light.
  } cases[] = {
      {{1, 0, 1, .bounces = 0}, "none", 0.01},   {{0.3, 0, 1, .bounces = 0}, "none", 0.01},
      {{1, 0.5, 1, .bounces = 1}, "none", 0.01}, {{1, 0.8, 1, .bounces = 8}, "none", 0.01},
      {{1, 0.6, 0.3, high, 3}, "60,70", 0.01},   {{1, 0.5, 0.3, low, 2}, "270,30", 0.04},
      {{2, 0.6, 1, .bounces = 4}, "none", 0.04},
  };
  save_groove(false);
  for (int i = 0; i < LENGTH(cases); i++) {
    const Groove *groove = &cases[i].groove;
    const Pixels light = render("-i groove.npy --lightmap %g albedo=%g bounces=%d sun=%s soft=0",
                                groove->slope, groove->albedo, groove->bounces, cases[i].sun);
    double all_wanted = 0, all_got = 0;
    for (int x = -116; x < PERIOD / 2; x += 24) {
      const double wanted = traced_light(groove, 2.0 * x / PERIOD), got = *pixel(light, x, 0);
      expect(fabs(got / wanted - 1) < cases[i].tolerance, "case %d at %d: %g, not %g", i, x, got,
             wanted);
      all_wanted += wanted;
      all_got += got;
    }
    expect_near(all_got / all_wanted, 1, 0.02);
  }
}

TEST(a_white_furnace_gives_one) {
  const char *const grounds[] = {"--noise fractal=ridged --normalize --lightmap 0.15",
                                 "--pattern bricks gap=4% --lightmap 0.05",
                                 "--no-seamless --noise white --lightmap 0.02"};
  for (int i = 0; i < LENGTH(grounds); i++) {
    const char *job = text("--size 64 %s albedo=1 sun=none", grounds[i]);
    expect(moments(render("%s bounces=0", job), 0).mean < 0.9, "%s hides no sky", job);
    const Moments light = moments(render("%s bounces=30", job), 0);
    expect(light.mean > 0.995 && light.max < 1.0001, "%s: %g, up to %g", job, light.mean,
           light.max);
  }
}

QUICK_TEST(level_ground_has_the_sky_and_the_suns_cosine) {
  const Moments open = moments(render("--size 20 --math 0.3 --lightmap sun=none"), 0);
  assert_true(open.min == 1 && open.max == 1);
  expect_near(render("--size 20 --math 0.3 --lightmap").values[0], 0.3 + 0.7 * sin(radians(35)),
              1e-6);
  expect_near(render("--size 20 --math 0.3 --lightmap sun=0,90 sky=0").values[0], 1, 1e-6);
}

// A tower of 20 pixels' height, from 56 to 72 on both axes.
#define TOWER "--size 128 --math (abs(x-0.5)<0.0625)*(abs(y-0.5)<0.0625) "
#define TOWER_LIGHT TOWER "--lightmap 0.15625 "

QUICK_TEST(a_shadow_falls_away_from_the_sun_and_ends_at_its_slope) {
  const int away[][2] = {{0, 1}, {-1, 0}, {0, -1}, {1, 0}};
  for (int i = 0; i < LENGTH(away); i++) {
    const Pixels light = render(TOWER_LIGHT "sun=%d,30 soft=0 sky=0 bounces=0", 90 * i);
    // The shadow is 20 / tan 30 = 34.6 pixels long.
    for (int distance = 11; distance < 56; distance++) {
      const float shaded = *pixel(light, 64 + away[i][0] * distance, 64 + away[i][1] * distance);
      if (abs(distance - 42) > 1)
        expect_near(shaded, distance < 42 ? 0 : 0.5, 1e-6);
      expect_near(*pixel(light, 64 - away[i][0] * distance, 64 - away[i][1] * distance), 0.5, 1e-6);
    }
  }
}

TEST(a_soft_edge_is_the_part_of_the_disc_above_the_wall) {
  const int suns[][2] = {{30, 16}, {60, 30}, {75, 10}};
  for (int i = 0; i < LENGTH(suns); i++) {
    const double elevation = radians(suns[i][0]), radius = radians(suns[i][1]) / 2;
    const Pixels light = render("--size 2048x4 --no-seamless --math x<0.25 --lightmap 0.125 "
                                "sun=270,%d soft=%d sky=0 bounces=0",
                                suns[i][0], suns[i][1]);
    for (int distance = 20; distance < 720; distance += 3) {
      const double cut = fmin(fmax((atan2(256, distance) - elevation) / radius, -1), 1);
      const double seen = (acos(cut) - cut * sqrt(1 - cut * cut)) / M_PI;
      expect_near(light.values[511 + distance] / sin(elevation), seen, 0.07);
    }
  }
}

// Beside an endless wall, level ground sees (1 + cos a) / 2 of the sky.
TEST(no_bands_lie_beside_a_cliff) {
  const Pixels light =
      render("--no-seamless --size 1024x4 --math x<0.25 --lightmap 0.1 sun=none bounces=0");
  const float *ground = light.values + 255;
  for (int distance = 3; distance < 700; distance++) {
    // At the wall's foot, the horizon of a glancing ray changes quickly between probes.
    expect_near(ground[distance], (1 + cos(atan2(102.4, distance))) / 2,
                distance < 16 ? 0.015 : 0.012);
    expect(fabsf(ground[distance - 1] + ground[distance + 1] - 2 * ground[distance]) < 1.0 / 255,
           "a band at %d", distance);
  }
}

// A wall one pixel thick, which a ray could step over, at every distance that its shadow reaches.
TEST(no_sunlight_leaks_through_a_thin_wall) {
  const int azimuths[] = {270, 290, 315, 235};
  for (int i = 0; i < LENGTH(azimuths); i++) {
    const Pixels light = render("--size 1024x8 --math abs(x*1024-8.5)<0.5 --lightmap 0.125 "
                                "sun=%d,10 soft=0 sky=0 bounces=0",
                                azimuths[i]);
    const double length = 128 / tan(radians(10)) * -sin(radians(azimuths[i]));
    for (int distance = 2; distance < 1000; distance++)
      if (fabs(distance - length) > 2)
        expect_near(*pixel(light, 8 + distance, 3), distance < length ? 0 : sin(radians(10)), 1e-6);
  }
}

static double height_at(Pixels heights, double x, double y) {
  const int left = (int)floor(x), top = (int)floor(y);
  double sum = 0;
  for (int row = top; row <= top + 1; row++)
    for (int column = left; column <= left + 1; column++)
      sum += *pixel(heights, column, row) * (1 - fabs(x - column)) * (1 - fabs(y - row));
  return sum;
}

// The heights are from 0 to 1, and 1 stands `relief` pixels high.
typedef struct {
  Pixels heights;
  double relief;
  double azimuth, elevation, radius; // Of the sun, in radians.
  double sky, albedo;
  Random random;
} Land;

typedef struct {
  double x, y;
} Place;

// If the ray meets the ground, this moves the place there.
static bool escapes(const Land *land, Place *place, Vector ray) {
  const Place from = *place;
  const double stride = 1 / fmax(fabs(ray.x), fabs(ray.y));
  const double start = height_at(land->heights, from.x, from.y);
  for (int step = 1;; step++) {
    const double along = step * stride, z = start + along * ray.z / land->relief;
    *place = (Place){from.x + along * ray.x, from.y + along * ray.y};
    if (z > 1 || z < height_at(land->heights, place->x, place->y))
      return z > 1;
  }
}

static Vector direction(double azimuth, double elevation) {
  return (Vector){cos(elevation) * sin(azimuth), -cos(elevation) * cos(azimuth), sin(elevation)};
}

static Vector land_normal(const Land *land, Place at) {
  const Pixels heights = land->heights;
  const double x = height_at(heights, at.x - 1, at.y) - height_at(heights, at.x + 1, at.y),
               y = height_at(heights, at.x, at.y - 1) - height_at(heights, at.x, at.y + 1),
               z = 2 / land->relief, length = sqrt(x * x + y * y + z * z);
  return (Vector){x / length, y / length, z / length};
}

// One random sample of the light that arrives at a place.
static double sample_light(Land *land, Place place, int bounces) {
  Random *random = &land->random;
  const Vector up = land_normal(land, place);
  const double aside = land->radius * sqrt(random_unit(random)),
               angle = 2 * M_PI * random_unit(random);
  const Vector to_sun = direction(land->azimuth + aside * cos(angle) / cos(land->elevation),
                                  land->elevation + aside * sin(angle));
  const double facing = dot(up, direction(land->azimuth, land->elevation));
  const double sun = facing > 0 && escapes(land, &(Place){place.x, place.y}, to_sun)
                         ? (1 - land->sky) * facing
                         : 0;
  // A normal plus a random unit vector is a diffuse ray.
  const double turn = 2 * M_PI * random_unit(random);
  const Vector unit = direction(turn, asin(2 * random_unit(random) - 1));
  if (escapes(land, &place, (Vector){up.x + unit.x, up.y + unit.y, up.z + unit.z}))
    return sun + land->sky;
  return sun + (bounces > 0 ? land->albedo * sample_light(land, place, bounces - 1) : 0);
}

typedef struct {
  double root_mean_square, largest;
} Errors;

// Compares the light map of a job's heights with a path tracer, at random pixels.
static Errors light_errors(const char *job, double height, int bounces, int paths) {
  enum { POINTS = 200 };
  const Pixels light = render("%s --lightmap %g sun=300,25 soft=4 sky=0.4 albedo=0.7 bounces=%d",
                              job, height, bounces);
  Land land = {render("%s", job), height * light.width, radians(300),  radians(25),
               radians(2),        .sky = 0.4,           .albedo = 0.7, random_start(1, 0)};
  double squares = 0, largest = 0;
  for (int point = 0; point < POINTS; point++) {
    const int x = (int)(random_unit(&land.random) * light.width),
              y = (int)(random_unit(&land.random) * light.height);
    double sum = 0;
    for (int path = 0; path < paths; path++)
      sum += sample_light(&land, (Place){x, y}, bounces);
    const double error = *pixel(light, x, y) - sum / paths;
    squares += error * error;
    largest = fmax(largest, fabs(error));
  }
  return (Errors){sqrt(squares / POINTS), largest};
}

TEST(mountains_get_the_direct_light_of_a_ray_tracer) {
  const Errors errors = light_errors(
      "--size 256 --noise fractal=ridged frequency=3 octaves=5 --normalize", 0.125, 0, 4000);
  expect_near(errors.root_mean_square, 0, 0.006);
  expect_near(errors.largest, 0, 0.03);
}

// Each bound is within a fifth of the error that tracing every ray from every pixel gives.
QUICK_TEST(rough_ground_gets_the_bounced_light_of_a_path_tracer) {
  const char *ridges = "--size 128 --noise fractal=ridged frequency=4 --normalize";
  const char *bricks = "--size 128 --pattern bricks count=3x6 gap=6% bevel=2%";
  expect_near(light_errors(ridges, 0.15, 1, 1000).root_mean_square, 0, 0.007);
  expect_near(light_errors(bricks, 0.06, 1, 2000).root_mean_square, 0, 0.0088);
}

TEST(bounced_light_has_the_colour_of_the_ground) {
  const char *job = TOWER "--as h --math rgb(h*0.9,0.4,0) --as c --use h --lightmap 0.15625";
  const Pixels coloured = render("%s albedo=c", job), direct = render("%s bounces=0", job);
  const Pixels grey = render("%s albedo=0.4", job);
  assert_true(coloured.channels == 3 && grey.channels == 1);
  for (size_t i = 0; i < grey.count; i++) {
    expect_near(coloured.values[3 * i + 1], grey.values[i], 0);
    expect_near(coloured.values[3 * i + 2], direct.values[i], 1e-9);
  }
  // Only the tower reflects red.
  assert_true(*pixel(coloured, 52, 64) > *pixel(direct, 52, 64) + 0.1);
  expect_near(*pixel(coloured, 0, 0), *pixel(direct, 0, 0), 0.01);
}

TEST(a_negative_height_inverts_the_ground) {
  expect_near(largest_difference(render("--size 64 --lightmap -0.2"),
                                 render("--size 64 --invert --lightmap 0.2")),
              0, 1e-3);
}

TEST(lightmap_scales_and_tiles) {
  // Light crosses the wrap, so shifting the ground shifts its light map. A shift by other than
  // whole probes, or a size of other than whole probes, gives those other pixels.
  const struct {
    int width, height;
    double tolerance;
  } shifts[] = {{304, 48, 1e-3}, {302, 44, 0.04}};
  for (int i = 0; i < LENGTH(shifts); i++) {
    const int width = shifts[i].width, height = shifts[i].height;
    const char *job = text("--size %dx%d --noise fractal=ridged octaves=3", width, height);
    const Pixels shifted =
        window(render("%s --lightmap 0.2", job), -width / 2, -height / 4, width, height);
    expect_near(
        largest_difference(shifted, render("%s --transform move=0.5,0.25 --lightmap 0.2", job)), 0,
        shifts[i].tolerance);
  }
  expect_same_at_another_size("--octaves 2 --frequency 3 --lightmap 0.3", 256, 0.015);
  expect_any_width("--lightmap 0.3");
  save_groove(true);
  const Pixels down = render("-i groove.npy --lightmap 1 sun=180,50");
  save_groove(false);
  const Pixels across = render("-i groove.npy --lightmap 1 sun=90,50");
  for (int i = 0; i < PERIOD; i++)
    expect_near(*pixel(down, 0, i), *pixel(across, i, 0), 0.015);
}

TEST(invalid_lightmap_commands_are_refused) {
  const Pixels holed = new_pixels(8, 8, 1);
  holed.values[9] = NAN;
  save_npy("holed.npy", holed);
  expect_error(1, "-i holed.npy --lightmap -o a.png", "--lightmap: the height field has holes");
  expect_error(1, "-i holed.npy --as c --noise --lightmap albedo=c -o a.png",
               "the albedo has holes");
  expect_error(2, "--lightmap albedo=rock -o a.png", "no image is named rock");
  expect_error(2, "--lightmap albedo=1.5 -o a.png", "from 0 to 1, or the name of an image");
  expect_error(2, "--lightmap sun=30 -o a.png", "none, or two angles");
  expect_error(2, "--size 16385x16384 --lightmap -o a.png", "at most 2^28 pixels");
}
