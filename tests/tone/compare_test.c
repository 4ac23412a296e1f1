// --compare, against sums worked out here.
#include "support.h"

static double figure(const char *words, const char *name) {
  const char *report = succeed("gpunoise -s 50x30 %s", words), *line = strstr(report, name);
  expect(line, "%s printed no %s: %s", words, name, report);
  return strtod(line + strlen(name), NULL);
}

QUICK_TEST(psnr_and_the_largest_error_cover_every_channel) {
  const char *const firsts[] = {"--noise", "--ramp fire", "--as n --pack n,0,1,n"};
  for (int i = 0; i < LENGTH(firsts); i++) {
    const Pixels a = render("-s 50x30 %s", firsts[i]),
                 b = render("-s 50x30 %s --blur 2", firsts[i]);
    double squares = 0;
    for (size_t k = 0; k < a.count; k++)
      squares += pow((double)a.values[k] - b.values[k], 2);
    for (int k = 0; k < 2; k++) {
      const char *words = text("%s %s --as a --blur 2 --compare a", backends[k], firsts[i]);
      expect_near(figure(words, "psnr"), -10 * log10(squares / (double)a.count), 1e-3);
      expect_near(figure(words, "max_error"), largest_difference(a, b), 1e-7);
    }
  }
}

TEST(normals_give_their_angle_whichever_way_green_points) {
  const char *tilted =
      "--math 'rgb(0.5,0.5,1)' --usage normal --as flat --math "
      "'0.5+0.5*rgb(0,sin((x<0.5)*pi/6),cos((x<0.5)*pi/6))' --usage normal --compare flat";
  expect_near(figure(tilted, "angle"), 15, 1e-3);
  expect_near(figure(tilted, "max_angle"), 30, 1e-3);
  expect_near(
      figure("--as h --normal-map --as up --use h --normal-map y=down --compare up", "max_angle"),
      0, 1e-3);
}

TEST(colour_is_compared_in_one_space) {
  expect_near(figure("--ramp fire --as a --math 'linear(v)' --compare a", "max_error"), 0, 1e-6);
}

TEST(equal_images_and_nan_are_reported_plainly) {
  assert_string_equal(succeed("gpunoise -s 8 --as a --compare a"), "psnr   inf\nmax_error 0\n");
  expect_contains(succeed("gpunoise -s 8 --as a --compare a --json"),
                  "{\"psnr\":null,\"max_error\":0");
  Pixels hole = new_pixels(50, 30, 1);
  *pixel(hole, 3, 4) = NAN;
  save_npy("hole.npy", hole);
  assert_true(figure("-i hole.npy --as a --compare a", "max_error") == 0);
  assert_true(isinf(figure("-i hole.npy --as a --math 0 --compare a", "max_error")));
  expect_error(2, "--compare nothing", "nothing");
}
