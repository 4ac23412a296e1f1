// The shadows, reflections and antialiasing of --preview, against the geometry of its scenes.
#include "camera.h"

static const Camera studio = {{0, 1.25, 3.2}, {0, 0.3, 0.2}, 1.7};

TEST(a_spheres_shadow_ends_where_the_sun_grazes_it) {
  const Vector sun = unit((Vector){-0.6, 0.75, 0.3}), centre = {-0.2, 0.5, 0};
  const Vector aside = unit(along((Vector){-0.4, 0, 1}, sun, -dot((Vector){-0.4, 0, 1}, sun)));
  for (int stage = 1; stage < LENGTH(backends); stage++) {
    const Pixels image =
        render("%s --size 300 --pack 0.7,0.7,0.7 --preview samples=1 bounces=0", backends[stage]);
    double red[4];
    for (int i = 0; i < 4; i++) {
      const Vector passing =
          along(centre, aside, 0.5 + (const double[]){-0.12, -0.06, 0.06, 0.12}[i]);
      red[i] = *seen_at(image, studio, along(passing, sun, -passing.y / sun.y));
    }
    expect(fabs(red[0] - red[1]) < 0.03 && red[2] - red[1] > 0.25 && fabs(red[2] - red[3]) < 0.03,
           "%g %g %g %g", red[0], red[1], red[2], red[3]);
  }
}

TEST(the_chrome_sphere_mirrors_the_floor) {
  const Pixels marked = new_pixels(300, 300, 3);
  const Vector centre = {0.55, 0.24, 0.45}, normal = unit((Vector){0.1, -0.35, 1});
  const Vector touch = along(centre, normal, 0.24), incoming = unit(along(touch, studio.eye, -1));
  const Vector outgoing = along(incoming, normal, -2 * dot(incoming, normal));
  const Vector spot = along(touch, outgoing, -touch.y / outgoing.y);
  for (int y = 0; y < 300; y++)
    for (int x = 0; x < 300; x++)
      pixel(
          marked, x,
          y)[hypot(remainder(x / 300.0 - spot.x, 1), remainder(y / 300.0 - spot.z, 1)) < 0.05 ? 0
                                                                                              : 1] =
          1;
  save_npy("marked.npy", marked);
  const Pixels mirrored = render("--backend gpu -i marked.npy --preview samples=1 bounces=1");
  const float *on = seen_at(mirrored, studio, touch);
  const float *beside =
      seen_at(mirrored, studio, along(centre, unit((Vector){0.6, -0.35, 1}), 0.24));
  assert_true(on[0] > 2 * on[1] && beside[1] > 2 * beside[0]);
  assert_true(seen_at(mirrored, studio, spot)[0] > 2 * seen_at(mirrored, studio, spot)[1]);
  const float *unreflected =
      seen_at(render("--backend gpu -i marked.npy --preview samples=1 bounces=0"), studio, touch);
  assert_true(unreflected[0] < 1.2 * unreflected[1]);
}

TEST(a_cliffs_shadow_has_the_length_of_the_suns_angle) {
  const Camera aloft = {{0.5, 0.36, 1.25}, {0.5, 0.06, 0.45}, 1.05};
  const Pixels cliff = new_pixels(300, 300, 1);
  for (size_t i = 0; i < cliff.count; i++)
    cliff.values[i] = i % 300 < 90 ? 0.5f : 0;
  save_npy("cliff.npy", cliff);
  const Pixels image = render(
      "--backend gpu -i cliff.npy --as h --pack 0.7,0.7,0.7 --preview terrain height=h samples=1");
  const double edge = 0.3 + 0.5 * 0.16 * 0.85 / 0.36;
  const double shaded = *seen_at(image, aloft, (Vector){edge - 0.035, 0, 0.6}),
               lit = *seen_at(image, aloft, (Vector){edge + 0.035, 0, 0.6});
  expect_near(shaded, *seen_at(image, aloft, (Vector){0.35, 0, 0.6}), 0.02);
  expect_near(lit, *seen_at(image, aloft, (Vector){0.7, 0, 0.6}), 0.02);
  assert_true(lit - shaded > 0.2);
}

TEST(land_that_does_not_tile_is_mirrored) {
  const Camera above_edge = {{1, 0.5, 1.25}, {1, 0.1, 0.45}, 1.05};
  const Pixels slope = new_pixels(200, 200, 1);
  for (size_t i = 0; i < slope.count; i++)
    slope.values[i] = ((float)(i % 200) + 0.5f) / 200;
  save_npy("slope.npy", slope);
  const char *job = "--backend gpu -i slope.npy --as h --normal-map --as n --math h --ramp fire "
                    "--preview terrain height=h normal=n camera=1,1.25,0.5 target=1,0.45,0.1 "
                    "samples=1";
  const Pixels mirrored = render("%s sun=0,50", job),
               repeated = render("--seamless %s sun=0,50", job);
  const Pixels lit_from_east = render("%s sun=90,25", job),
               lit_from_west = render("%s sun=270,25", job);
  for (int tenths = 1; tenths <= 3; tenths++) {
    const double out = tenths / 10.0;
    const Vector inside = {1 - out, 0.16 * (1 - out), 0.5}, outside = {1 + out, inside.y, 0.5};
    for (int channel = 0; channel < 3; channel++)
      expect_near(seen_at(mirrored, above_edge, outside)[channel],
                  seen_at(mirrored, above_edge, inside)[channel], 0.02);
    expect_near(*seen_at(lit_from_east, above_edge, outside),
                *seen_at(lit_from_west, above_edge, inside), 0.02);
    assert_true(*seen_at(repeated, above_edge, inside) - *seen_at(repeated, above_edge, outside) >
                0.1);
  }
}

TEST(samples_smooth_edges_and_a_height_adds_bumps) {
  const char *job = "--backend gpu --size 64 --as h --pack 0.6,0.6,0.6 --preview";
  const Pixels fine = render("%s samples=64 bounces=16", job);
  assert_true(largest_difference(fine, render("%s samples=16 bounces=16", job)) <
              0.5 * largest_difference(fine, render("%s samples=1 bounces=16", job)));
  expect_near(largest_difference(
                  render("--backend gpu --size 64 --pack 0.6,0.6,0.6 --preview"),
                  render("--backend gpu --size 64 --pack 0.6,0.6,0.6 --as h --preview height=h")),
              0, 1e-3);
  assert_true(largest_difference(fine, render("%s samples=64 bounces=16 height=h", job)) > 0.03);
  run_words("--backend gpu --size 8 --noise white --preview terrain samples=64 -o "
            "within-the-loop-budget.png");
}
