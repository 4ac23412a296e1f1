// --lightmap, against closed forms and a path tracer.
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
    expect_near(ground[distance], (1 + cos(atan2(102.4, distance))) / 2, 0.012);
    expect(fabsf(ground[distance - 1] + ground[distance + 1] - 2 * ground[distance]) < 1.0 / 255,
           "a band at %d", distance);
  }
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
  // Light crosses the wrap, so shifting the ground shifts its light map.
  const char *job = "--size 300x40 --noise fractal=ridged";
  expect_near(largest_difference(window(render("%s --lightmap 0.2", job), -150, -10, 300, 40),
                                 render("%s --transform move=0.5,0.25 --lightmap 0.2", job)),
              0, 1e-3);
  expect_same_at_another_size("--octaves 2 --frequency 3 --lightmap 0.3", 256, 0.015);
  expect_any_width("--lightmap 0.3");
  save_groove(true);
  const Pixels down = render("-i groove.npy --lightmap 1 sun=180,50");
  save_groove(false);
  const Pixels across = render("-i groove.npy --lightmap 1 sun=90,50");
  for (int i = 0; i < PERIOD; i++)
    expect_near(*pixel(down, 0, i), *pixel(across, i, 0), 0.01);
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
