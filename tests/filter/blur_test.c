// --blur, against a Gaussian in double precision.
#include "support.h"

#undef fail
#include "plan/image.h"
#include "steps/filter/blur.h"

// A Gaussian cut at 4 sigma, over the plane that repeats the image.
static Pixels true_blur(Pixels image, double sigma) {
  const int radius = (int)lround(4 * sigma);
  double *weights = (double *)scratch((2 * radius + 1) * sizeof(double)) + radius, total = 0;
  for (int k = -radius; k <= radius; k++)
    total += weights[k] = exp(-k * k / (2 * sigma * sigma));
  for (int down = 0; down < 2; down++) {
    const Pixels result = new_pixels(image.width, image.height, 1);
    for (int y = 0; y < image.height; y++)
      for (int x = 0; x < image.width; x++) {
        double sum = 0;
        for (int k = -radius; k <= radius; k++)
          sum += weights[k] * *pixel(image, down ? x : x + k, down ? y + k : y);
        *pixel(result, x, y) = (float)(sum / total);
      }
    image = result;
  }
  return image;
}

QUICK_TEST(blur_matches_a_true_gaussian) {
  const double sigmas[] = {0.3, 0.5, 1, 2.7, 8, 8.01, 20, 64};
  const Pixels sharp = render("--size 90x70 --noise white");
  for (int i = 0; i < LENGTH(sigmas); i++) {
    const Pixels blurred = render("--size 90x70 --noise white --blur %g", sigmas[i]);
    expect_near(largest_difference(blurred, true_blur(sharp, sigmas[i])), 0, 1e-5);
  }
}

// Passes a step edge through the filters that the plan holds for one axis, in double precision.
TEST(wide_cascades_are_gaussian_on_a_step_edge) {
  for (int step = 0; step <= 49; step++) {
    const double sigma = 8 * pow(2, step / 7.0);
    Graph graph = {0};
    Image image = grey_image(constant_node(&graph, 0));
    blur_image(&graph, &image, (const double[]){sigma, sigma}, WEIGHTING_AUTO);
    const int half = (int)(6 * sigma), length = 2 * half;
    double *edge = scratch(length * sizeof(double));
    for (int x = half; x < length; x++)
      edge[x] = 1;
    for (int index = 1; index < graph_node_count(&graph); index++) {
      const struct {
        int step_x, step_y, radius, unused;
        float weights[33][4];
      } *filter = graph_node(&graph, index)->params;
      double *next = scratch(length * sizeof(double));
      for (int x = 0; x < length; x++)
        for (int k = -filter->radius; k <= filter->radius; k++)
          next[x] += filter->weights[abs(k)][0] *
                     edge[larger(0, smaller(length - 1, x + k * filter->step_x))];
      edge = next;
    }
    graph_free(&graph);
    for (int x = 0; x < length; x++)
      expect_near(edge[x], 0.5 * erfc((half - 0.5 - x) / (sigma * sqrt(2))), 3e-4);
  }
}

TEST(blur_reads_endless_noise_past_the_edge) {
  const Pixels around = render("--size 40 --no-seamless --noise white --region -12,-12,64x64");
  const Pixels blurred = render("--size 40 --no-seamless --noise white --blur 3");
  expect_near(largest_difference(blurred, window(true_blur(around, 3), 12, 12, 40, 40)), 0, 1e-5);
}

TEST(a_blur_wider_than_the_picture_keeps_the_sum) {
  const double mean = moments(render("--size 37x23 --noise white"), 0).mean;
  for (int backend = 0; backend < 2; backend++) {
    const Moments flat =
        moments(render("--size 37x23 --noise white --blur 1024 %s", backends[backend]), 0);
    expect_near(flat.mean, mean, 1e-6);
    expect_near(flat.max - flat.min, 0, 1e-4);
  }
}

QUICK_TEST(sigma_zero_changes_nothing) {
  expect_same(render("--size 33"), render("--size 33 --blur 0"), "--blur 0");
}

TEST(an_impulse_keeps_its_sum_and_white_stays_white) {
  const Pixels impulse = new_pixels(31, 17, 1);
  *pixel(impulse, 30, 0) = 1;
  save_npy("impulse.npy", impulse);
  const double sigmas[] = {0.4, 3, 8, 40, 1024};
  for (int i = 0; i < LENGTH(sigmas); i++) {
    expect_near(moments(render("-i impulse.npy --blur %g", sigmas[i]), 0).mean * 31 * 17, 1, 1e-5);
    expect_near(render("--size 2 --pack 1,1,1 --blur %g", sigmas[i]).values[0], 1, 0);
  }
}

TEST(a_step_edge_clamps_and_blurs_to_the_error_function) {
  const Pixels edge = new_pixels(1000, 1, 1);
  for (int x = 500; x < 1000; x++)
    edge.values[x] = 1;
  save_npy("edge.npy", edge);
  const double sigmas[] = {9, 64, 200};
  for (int i = 0; i < LENGTH(sigmas); i++) {
    const Pixels blurred = render("-i edge.npy --no-seamless --blur %g", sigmas[i]);
    for (int x = 0; x < 1000; x++)
      expect_near(blurred.values[x], 0.5 * erfc((499.5 - x) / (sigmas[i] * sqrt(2))), 3e-4);
  }
}

TEST(a_blur_may_go_along_one_axis) {
  expect_same_image("--blur 0x2 --blur 9x0", "--blur 9x2");
  const Pixels got = render("-s 33 --math (abs(x-0.5)<0.01)*(abs(y-0.5)<0.01) --blur 3x0");
  for (int x = 8; x < 25; x++) {
    expect_near(*pixel(got, x, 16), exp(-(x - 16) * (x - 16) / 18.0) / sqrt(18 * M_PI), 1e-5);
    assert_true(*pixel(got, x, 15) == 0);
  }
}
