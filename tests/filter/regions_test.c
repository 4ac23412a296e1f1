// --regions, against SciPy's labels.
#include "support.h"

static void expect_regions(const char *settings, bool wraps) {
  run_words("%s -i marks.npy --regions --as r --use r.id -o id.npy --use r.uv -o uv.npy "
            "--use r.center -o center.npy --use r.size -o size.npy",
            settings);
  run_python("check_fields %d", wraps);
}

QUICK_TEST(random_pictures_have_their_regions_and_boxes) {
  run_python("check_random_pictures %d", is_long_run() ? 300 : 16);
}

TEST(a_spiral_is_one_region_and_a_checkerboard_many) {
  run_python("write_spiral 601");
  expect_regions("--no-seamless", false);
  const Pixels sizes = render("-i size.npy");
  assert_true(*pixel(sizes, 0, 0) == 1 && *pixel(sizes, 300, 300) == 1);
  run_words("-s 70x66 --math mod(floor(70*x)+floor(66*y),2) -o marks.npy");
  expect_regions("--seamless", true);
}

TEST(compute_shaders_find_the_same_regions) {
  run_python("write_spiral 601");
  expect_regions("--backend gpu", true);
  const char *fields =
      "--regions --math rgba(v.id,v.uv.r+v.uv.g,v.center.r+v.center.g,v.size.r*v.size.g)";
  const char *sizes[] = {"1x70", "70x1", "2x33", "131x97", "64x64", "257x31"};
  const char *pictures[] = {"--noise white --levels -0.2,1", "--noise white", "--noise frequency=3",
                            "--math fract(2*x+3*y)<0.5", "--math 1"};
  for (int i = 0; i < LENGTH(sizes) * LENGTH(pictures); i++) {
    const char *words = text("-s %s --seed %d --%sseamless %s %s", sizes[i % LENGTH(sizes)], i,
                             i % 7 == 3 ? "no-" : "", pictures[i % LENGTH(pictures)], fields);
    expect_same(render("--backend gpu %s", words), render("--backend cpu %s", words), words);
  }
}

TEST(stripes_that_wind_round_the_picture_differ_only_in_their_ids) {
  run_words("-s 96x40 --math fract(2*(x+y))<0.5 -o marks.npy");
  expect_regions("--seamless", true);
}

TEST(regions_keep_their_ids_at_another_size) {
  const char *stones = "--pattern ashlar gap=3% --regions --math v.id";
  const Pixels small = render("-s 256 %s", stones), large = render("-s 1024 %s", stones);
  int inside = 0, same = 0;
  for (int i = 0; i < 256 * 256; i++) {
    inside += small.values[i] > 0;
    same +=
        small.values[i] > 0 && small.values[i] == *pixel(large, i % 256 * 4 + 2, i / 256 * 4 + 2);
  }
  assert_true(same > 0.85 * inside);
  expect_seeded("--pattern checker count=64 --regions", "--math v?v.id:0.5");
  expect_any_width("--regions --math v.id+v.uv.r+v.center.g+v.size.r");
}

TEST(the_image_stays_and_a_cut_out_has_the_regions_of_its_alpha) {
  expect_same_image("--ramp fire --regions", "--ramp fire");
  expect_same_image("--math rgba(#000,#000,#000,v) --usage color --regions --as r --use r.id",
                    "--regions --math v.id");
  // The new fields replace a pattern's, also after a move.
  expect_same_image("--pattern hex --regions --transform mirror=x --math v.id",
                    "--pattern hex --regions --math v.id --transform mirror=x");
}
