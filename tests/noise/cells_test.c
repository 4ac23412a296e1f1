// The fields of cellular noise, and feature=border, against a Voronoi diagram of the cells'
// centres.
#include "support.h"

QUICK_TEST(cells_are_those_of_their_centres) {
  for (int i = 0; i < 3; i++) {
    run_words(
        "-s 160x120 --seed %d --noise cellular frequency=8x6 octaves=1 feature=border jitter=%g "
        "--as c -o border.npy --use c.id -o id.npy --use c.uv -o uv.npy --use c.center -o "
        "center.npy",
        i, 1 - 0.3 * i);
    run_python("check_cells");
  }
}

TEST(every_feature_has_the_same_cells) {
  const char *const styles[] = {"", "warp=0.7", "--slices 2", "map=sphere",
                                "--no-seamless --region -1000000000000,5,200x24"};
  for (int i = 0; i < LENGTH(styles); i++) {
    const Pixels wanted = render("-s 200x24 --noise cellular octaves=1 feature=cell %s", styles[i]);
    const Pixels ids =
        render("-s 200x24 --noise cellular feature=border %s --math v.id", styles[i]);
    size_t differing = 0; // A pixel on a border may round either way.
    for (size_t k = 0; k < ids.count; k++)
      differing += fabsf(ids.values[k] - wanted.values[k]) > 1e-5f;
    expect(differing <= 1, "%zu ids differ with %s", differing, styles[i]);
  }
}

TEST(borders_tile_and_scale) {
  const char *cracks = "--noise cellular feature=border octaves=2 warp=0.3";
  expect_seamless(text("-s 96x40 %s", cracks), 24);
  expect_same_at_another_size(cracks, 1024, 0.005);
  expect_any_width(text("%s --math v+v.id+v.uv.g+v.center.r", cracks));
  expect_error(2, "--noise cellular feature=border distance=manhattan -o a.png", "euclidean");
}
