// Physically based --preview, against the formulas of glTF 2.0 and against geometry.
#include "camera.h"

#define STUDIO_SUN 3.1 // Its irradiance.
#define EVEN_LIGHT 0.8 // The radiance under sun=none.
#define KNEE 0.76      // Khronos PBR Neutral compresses what is brighter.

static const Vector up = {0, 1, 0};
static const Camera oblique = {{0.5, 1, 1.7}, {0.5, 0, 0.5}, 1.2};
static const Camera overhead = {{0.5, 4, 0.5}, {0.5, 0, 0.5}, 4}; // Its view spans one picture.

static const char *camera_keys(Camera camera) {
  const Vector eye = camera.eye, target = camera.target;
  return text("camera=%g,%g,%g target=%g,%g,%g zoom=%g", eye.x, eye.z, eye.y, target.x, target.z,
              target.y, camera.zoom);
}

static Vector sun_at(double azimuth, double elevation) {
  const double level = cos(elevation * M_PI / 180);
  return (Vector){level * sin(azimuth * M_PI / 180), sin(elevation * M_PI / 180),
                  -level * cos(azimuth * M_PI / 180)};
}

static double linear(double srgb) {
  return srgb <= 0.04045 ? srgb / 12.92 : pow((srgb + 0.055) / 1.055, 2.4);
}

// Undoes sRGB and the tone map. NaN above the knee.
static double radiance(const float *colour, int channel) {
  const double least = linear(fminf(colour[0], fminf(colour[1], colour[2])));
  if (linear(fmaxf(colour[0], fmaxf(colour[1], colour[2]))) > KNEE + 1e-3)
    return NAN;
  return linear(colour[channel]) + (least < 0.04 ? 0.4 * sqrt(least) - least : 0.04);
}

// ---- The material ----

typedef struct {
  double colour[3], roughness, metal;
  Vector normal;
} Material;

// The words up to the end of --preview plane. Green points to the top of the picture.
static const char *plane_of(Material m) {
  return text("--size 24 --pack %.9f,%.9f,%.9f --as n --pack 1,%g,%g --as orm --pack %g,%g,%g "
              "--preview plane normal=n orm=orm samples=1 %s",
              0.5 + m.normal.x / 2, 0.5 - m.normal.z / 2, 0.5 + m.normal.y / 2, m.roughness,
              m.metal, m.colour[0], m.colour[1], m.colour[2], camera_keys(oblique));
}

// Appendix B of the specification, times the cosine of the light.
static double gltf_reflection(Material m, int channel, Vector l, Vector v) {
  const Vector h = unit(along(l, v, 1));
  const double nl = dot(m.normal, l), nv = dot(m.normal, v), nh = dot(m.normal, h);
  if (nl <= 0)
    return 0;
  const double base = linear(m.colour[channel]), a2 = pow(m.roughness, 4);
  const double d = a2 / (M_PI * pow(nh * nh * (a2 - 1) + 1, 2));
  const double vis =
      0.5 / (nv * sqrt(a2 + (1 - a2) * nl * nl) + nl * sqrt(a2 + (1 - a2) * nv * nv));
  const double schlick = pow(1 - fabs(dot(v, h)), 5), fresnel = 0.04 + 0.96 * schlick;
  const double dielectric = (1 - fresnel) * base / M_PI + fresnel * d * vis;
  const double metal = (base + (1 - base) * schlick) * d * vis;
  return nl * ((1 - m.metal) * dielectric + m.metal * metal);
}

// Only the sun's own light depends on its azimuth, so the rest cancels between two of them.
static void expect_gltf(const char *backend, Material m) {
  const Pixels ahead = render("%s %s sun=20,40", backend, plane_of(m));
  const Pixels behind = render("%s %s sun=230,40", backend, plane_of(m));
  int compared = 0;
  for (int y = 0; y < 24; y++)
    for (int x = 0; x < 24; x++)
      for (int c = 0; c < 3; c++) {
        const Vector v = along((Vector){0}, ray_through(ahead, oblique, x, y), -1);
        const double found = radiance(pixel(ahead, x, y), c) - radiance(pixel(behind, x, y), c);
        if (isnan(found))
          continue;
        expect_near(found,
                    STUDIO_SUN * (gltf_reflection(m, c, sun_at(20, 40), v) -
                                  gltf_reflection(m, c, sun_at(230, 40), v)),
                    2e-3);
        compared++;
      }
  expect(compared > 24 * 24, "only %d values are below the knee", compared);
}

TEST(sunlight_is_reflected_as_gltf_specifies) {
  const Material materials[] = {{{0.6, 0.4, 0.2}, 0.3, 0, up},
                                {{0.2, 0.5, 0.7}, 1, 0, up},
                                {{0.6, 0.5, 0.3}, 0.35, 1, up},
                                {{0.7, 0.4, 0.3}, 0.8, 1, up},
                                {{0.3, 0.6, 0.4}, 0.55, 0.5, unit((Vector){0.3, 1, 0.4})},
                                {{0.5, 0.5, 0.5}, 0.7, 0, unit((Vector){-0.5, 1, -0.1})}};
  for (int stage = 1; stage < LENGTH(backends); stage++)
    for (int i = 0; i < LENGTH(materials); i++)
      expect_gltf(backends[stage], materials[i]);
}

QUICK_TEST(white_vanishes_in_a_furnace) {
  for (int metal = 0; metal <= 2; metal++) {
    const Pixels image = render(
        "--backend gpu --size 48 --normal-map 0.2 --as n --math x --as ramp --pack 1,ramp,%g "
        "--as orm --pack 1,1,1 --preview plane normal=n orm=orm sun=none",
        metal / 2.0);
    for (size_t i = 0; i < image.count; i += 3)
      expect_near(radiance(&image.values[i], 0), EVEN_LIGHT, 2e-3);
  }
}

// By the midpoint rule, over the hemisphere of a level surface.
static double gltf_albedo(Material m, Vector v) {
  double sum = 0;
  for (int elevation = 0; elevation < 90; elevation++)
    for (int azimuth = 0; azimuth < 360; azimuth++)
      sum += gltf_reflection(m, 0, sun_at(azimuth + 0.5, elevation + 0.5), v) *
             cos((elevation + 0.5) * M_PI / 180) * pow(M_PI / 180, 2);
  return sum;
}

// The preview adds multiple scattering to the specification, so these materials are ones that have
// little of it.
TEST(even_light_is_reflected_as_the_brdf_integrates) {
  const Material materials[] = {{{0, 0, 0}, 0.3, 0, up},
                                {{0, 0, 0}, 0.7, 0, up},
                                {{0.7, 0.7, 0.7}, 0.3, 1, up},
                                {{0.2, 0.2, 0.2}, 0.6, 1, up}};
  for (int i = 0; i < LENGTH(materials); i++) {
    const Pixels image = render("--backend gpu %s sun=none", plane_of(materials[i]));
    for (int y = 0; y < 24; y += 7) {
      const Vector v = along((Vector){0}, ray_through(image, oblique, 12, y), -1);
      expect_near(radiance(pixel(image, 12, y), 0) / EVEN_LIGHT / gltf_albedo(materials[i], v), 1,
                  0.05);
    }
  }
}

TEST(occlusion_dims_the_ambient_light_alone) {
  const char *job = "--backend gpu --size 8 --pack %g,1,0 --as orm --pack 0.6,0.6,0.6 --preview "
                    "plane orm=orm samples=1 %s sun=%s";
  const Pixels open = render(job, 1.0, camera_keys(oblique), "none");
  const Pixels half = render(job, 0.5, camera_keys(oblique), "none");
  expect_near(radiance(half.values, 0) / radiance(open.values, 0), 0.5, 1e-3);
  const Pixels closed = render(job, 0.0, camera_keys(oblique), "90,50");
  const Vector v = along((Vector){0}, ray_through(closed, oblique, 0, 0), -1);
  expect_near(radiance(closed.values, 0),
              STUDIO_SUN * gltf_reflection((Material){{0.6}, 1, 0, up}, 0, sun_at(90, 50), v),
              1e-3);
}

TEST(a_normal_map_shades_as_its_height_does) {
  const char *const scenes[] = {"spheres", "terrain height=h", "plane height=h"};
  const char *job =
      "--backend gpu --size 64 --frequency 3 --octaves 2 --as h --normal-map 0.1 y=%s "
      "--as n --pack 0.6,0.6,0.6 --preview %s samples=1 sun=20,30 %s";
  for (int i = 0; i < LENGTH(scenes); i++) {
    const char *scene = i == 0 ? scenes[i] : text("%s relief=0.1", scenes[i]);
    const Pixels wanted = render(job, "up", scenes[i], "height=h relief=0.1");
    expect_near(largest_difference(wanted, render(job, "up", scene, "normal=n")), 0, 5e-3);
    expect_near(largest_difference(wanted, render(job, "down", scene, "normal=n y=down")), 0, 5e-3);
    expect_near(largest_difference(wanted, render(job, "down", scene, "normal=n")), 0, 5e-3);
    assert_true(largest_difference(wanted, render(job, "down", scene, "normal=n y=up")) > 0.1);
  }
}

// The middle of the large sphere faces the camera, so the map's axes are the screen's there.
TEST(a_normal_map_is_upright_on_the_sphere) {
  const Camera level = {{-0.2, 0.5, 3}, {-0.2, 0.5, 0}, 20};
  const char *job = "--backend gpu --size 8 --pack %s --as n --pack 0.5,0.5,0.5 --preview normal=n "
                    "%s sun=%s";
  const char *const maps[] = {"0.8,0.5,0.9", "0.2,0.5,0.9", "0.5,0.8,0.9", "0.5,0.2,0.9"};
  double from_right[4], from_above[4];
  for (int i = 0; i < 4; i++) {
    from_right[i] = moments(render(job, maps[i], camera_keys(level), "100,0"), 0).mean;
    from_above[i] = moments(render(job, maps[i], camera_keys(level), "180,80"), 0).mean;
  }
  assert_true(from_right[0] > from_right[1] + 0.15 && from_above[2] > from_above[3] + 0.1);
}

// ---- The scenes ----

QUICK_TEST(the_plane_repeats_the_picture_upright) {
  const Camera high = {{0.5, 90, 0.5}, {0.5, 0, 0.5}, 30}; // Its view spans three widths.
  const char *colour = "--size 96x96 --frequency 2 --octaves 1 --normalize --levels -1,2";
  const Pixels view =
      render("--backend gpu %s --preview plane sun=none %s", colour, camera_keys(high));
  expect_near(largest_difference(view, window(view, 32, 64, 96, 96)), 0, 2e-3);
  assert_true(correlation(view, render("%s --transform repeat=3 --as v --pack v,v,v", colour)) >
              0.995);
}

static void save_heights(double (*height)(double x, double y)) {
  const Pixels heights = new_pixels(200, 200, 1);
  for (int y = 0; y < 200; y++)
    for (int x = 0; x < 200; x++)
      *pixel(heights, x, y) = (float)height((x + 0.5) / 200, (y + 0.5) / 200);
  save_npy("heights.npy", heights);
}

static Pixels grey_terrain(Camera camera, const char *keys) {
  return render("--backend gpu -i heights.npy --as h --pack 0.4,0.4,0.4 --preview terrain height=h "
                "samples=1 %s %s",
                camera_keys(camera), keys);
}

// The top is 0.12 wide, in the middle of the picture.
static double mesa(double x, double y) {
  return fmin(fmax((0.1 - hypot(x - 0.5, y - 0.5)) / 0.04, 0), 1);
}

TEST(a_shadow_points_away_from_the_sun_and_fades_evenly) {
  save_heights(mesa);
  for (int azimuth = 0; azimuth < 360; azimuth += 75) {
    const Pixels image = grey_terrain(overhead, text("haze=0 relief=0.1 sun=%d,20", azimuth));
    const double end = 0.06 + 0.1 / tan(20 * M_PI / 180);
    double light[15]; // From well within the shadow to well past its end.
    for (int i = 0; i < LENGTH(light); i++)
      light[i] = *seen_at(image, overhead,
                          along(overhead.target, sun_at(azimuth, 0), -end - 0.007 * (i - 7)));
    const double contrast = light[14] - light[0];
    assert_true(contrast > 0.1);
    expect_near((light[7] - light[0]) / contrast, 0.5, 0.2);
    for (int i = 1; i < LENGTH(light); i++)
      expect_near((light[i] - light[i - 1]) / contrast, 0.17, 0.18);
  }
}

// A sharp crest that runs aslant.
static double ridge(double x, double y) {
  return fmax(1 - fabs(remainder(x + y, 1)) / 0.15, 0);
}

TEST(a_crests_silhouette_matches_its_geometry) {
  save_heights(ridge);
  const Camera low = {{0.1, 0.02, 0.6}, {0.1, 0.1, -0.1}, 2};
  const Pixels image = grey_terrain(low, "haze=0 relief=0.1 sun=none");
  for (int x = 0; x < 200; x++)
    for (int y = 0; y < 120; y++) {
      const Vector ray = ray_through(image, low, x, y);
      const double far = -(low.eye.x + low.eye.z) / (ray.x + ray.z);
      const double pixels_above = (low.eye.y + far * ray.y - 0.1) / far * low.zoom * 200;
      // Interpolation between the texels lowers the crest by up to a pixel.
      expect(fabs(pixels_above + 0.5) < 1 || (*pixel(image, x, y) > 0.8) == (pixels_above > 0),
             "%d,%d is %g pixels above the crest", x, y, pixels_above);
    }
}

TEST(smooth_water_mirrors_the_land) {
  save_heights(mesa);
  const Camera shore = {{0.5, 0.06, 1.1}, {0.5, 0, 0.5}, 2};
  const char *job =
      "--backend gpu -i heights.npy --as h --math h>0?1:%g --as r --pack 1,r,0 --as orm "
      "--math h>0?#f00:#000 --preview terrain height=h orm=orm relief=0.1 haze=0 "
      "sun=180,40 samples=1 %s";
  const Pixels calm = render(job, 0.05, camera_keys(shore));
  const Vector image_of_cliff = {0.5, -0.085, 0.566}, image_of_sky = {0.5, -0.115, 0.56};
  const float *cliff = seen_at(calm, shore, image_of_cliff);
  const float *sky = seen_at(calm, shore, image_of_sky);
  assert_true(cliff[0] > 2 * cliff[2] && sky[2] > sky[0]);
  const float *rough = seen_at(render(job, 0.5, camera_keys(shore)), shore, image_of_cliff);
  assert_true(rough[2] > rough[0]);
}

// Over black ground under an even light, a pixel's brightness is the opacity of the haze.
TEST(haze_follows_beers_law_and_grows_with_distance) {
  const Camera aloft = {{0.5, 0.3, 1}, {0.5, 0, 0}, 3};
  Pixels views[3];
  for (int haze = 0; haze < 3; haze++)
    views[haze] =
        render("--backend gpu --size 16 --pack 0,0,0 --preview terrain sun=none samples=1 "
               "haze=%d %s",
               haze, camera_keys(aloft));
  double farther = 0;
  for (int y = 2; y < 16; y++) {
    double left[3];
    for (int haze = 0; haze < 3; haze++)
      left[haze] = EVEN_LIGHT - radiance(pixel(views[haze], 8, y), 1);
    const double passed = left[1] / left[0];
    expect_near(left[2] / left[0], passed * passed, 2e-3);
    assert_true(passed > farther && passed < 0.95);
    farther = passed;
  }
}

// Rays that skim a mirror take the most steps. Past llvmpipe's budget the later samples are lost.
TEST(the_most_samples_fit_the_loop_budget) {
  const char *job =
      "--backend gpu --size 16 --pack 0,0,0 --as h --pack 1,0,1 --as orm --pack 1,1,1 "
      "--preview terrain height=h orm=orm relief=1 haze=0 sun=90,1 camera=0,0,0.005 "
      "target=0,-1,0 zoom=100 samples=%d";
  expect_near(moments(render(job, 64), 2).mean, moments(render(job, 4), 2).mean, 0.005);
}

// ---- Bad input ----

QUICK_TEST(keys_that_cannot_apply_are_refused) {
  const char *const cases[][2] = {{"plane haze=1", "haze= is for the terrain scene"},
                                  {"plane relief=0.1", "relief= needs height="},
                                  {"height=0.1", "whose scale is relief="},
                                  {"height=maps/h.png", "write -i maps/h.png --as NAME"},
                                  {"y=down", "y=down needs normal="},
                                  {"height=grey normal=rgb", "by height= or by normal="},
                                  {"normal=grey", "normal=grey is a grey image"},
                                  {"orm=grey", "--pack OCCLUSION,ROUGHNESS,METAL"},
                                  {"orm=absent", "absent"},
                                  {"camera=1,2,3 target=1,2,3", "the camera is at its target"},
                                  {"camera=1,2", "three numbers"},
                                  {"sun=10,91", "from 0 to 90"}};
  for (int i = 0; i < LENGTH(cases); i++)
    expect_error(2, text("-s 8 --as grey --normal-map --as rgb --preview %s -o a.png", cases[i][0]),
                 cases[i][1]);
  // A line is checked before its files are read, so their channels and size are not known yet.
  write_text("jobs", "-s 10 --normal-map -o n.png\n-i n.png --as n --preview plane normal=n orm=n "
                     "-o p.png\n-i n.png --region 0,0,5 -o part.png size=1");
  succeed("gpunoise --batch jobs");
}

TEST(suspect_maps_give_a_warning_and_a_finite_picture) {
  const Pixels hole = new_pixels(16, 16, 1);
  *pixel(hole, 3, 5) = NAN;
  save_npy("hole.npy", hole);
  const char *const cases[][3] = {
      {"v*#fff", "terrain height=m normal=m orm=m", "has NaN"},
      {"(v>0?0:9)*#fff", "plane orm=m", "the orm= map runs from"},
      {"v>0?#000:#864", "normal=m", "the normal= map has a mean blue of"}};
  for (int i = 0; i < LENGTH(cases); i++) {
    const char *job =
        text("--backend gpu -i hole.npy --math %s --as m --pack 0.5,0.5,0.5 --preview %s",
             cases[i][0], cases[i][1]);
    const char *said = try_words("%s -o a.png", job);
    expect_contains(said, cases[i][2]);
    const Pixels image = render("%s", job);
    for (size_t k = 0; k < image.count; k++)
      expect_near(image.values[k], 0.5, 0.5);
  }
}

// ---- Materials ----

QUICK_TEST(a_material_is_lit_from_its_own_maps) {
  const char *wall = "--backend gpu -s 48 --call bricks green=down --as w";
  expect_same(render("%s --preview plane", wall),
              render("%s --use w.albedo --preview plane height=w.height relief=0.009 "
                     "normal=w.normal orm=w.orm",
                     wall),
              "the plane");
  expect_same(
      render("%s --pack 1,0.1,1 --as o --use w --preview orm=o", wall),
      render("%s --pack 1,0.1,1 --as o --use w.albedo --preview normal=w.normal orm=o", wall),
      "a key");
}

// The light of the middle pixel of a plane, under an even light.
static double plane_light(const char *keys, int channel) {
  return radiance(
      pixel(
          render("--backend gpu -s 24 --material albedo=#654 %s --preview plane sun=none samples=1",
                 keys),
          12, 12),
      channel);
}

TEST(emission_adds_light_and_opacity_lets_the_sky_through) {
  for (int channel = 0; channel < 3; channel++) {
    const double plain = plane_light("", channel), emission = linear(0x22 * (channel + 2) / 255.0);
    expect_near(plane_light("emissive=#468", channel), plain + emission, 0.01);
    expect_near(plane_light("opacity=0.6", channel), 0.6 * plain + 0.4 * EVEN_LIGHT, 0.005);
  }
}
