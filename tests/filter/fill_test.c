// --fill, against a direct solve and a search of every pixel.
#include "support.h"

static const char *const masks[] = {"--noise frequency=5 --threshold 0.5",
                                    "--shape circle at=0,0.1", "--noise white --threshold 0.01"};

QUICK_TEST(holes_get_their_membrane_and_their_nearest_pixels) {
  for (int i = 0; i < 2 * LENGTH(masks); i++) {
    run_words(
        "-s %s --%sseamless %s -o mask.npy --as m --noise white --math 900*v-300 --as n -o in.npy "
        "--fill mask=m -o smooth.npy --math rgb(x,y,0) --fill mask=m mode=nearest -o near.npy",
        i % 3 ? "96x40" : "67x45", i % 2 ? "no-" : "", masks[i / 2]);
    run_python("check_fills %d", i % 2 == 0);
  }
}

TEST(nan_and_transparent_pixels_are_holes_and_alpha_stays) {
  const Pixels row = new_pixels(5, 1, 1);
  memcpy(row.values, (float[]){0, NAN, NAN, NAN, 8}, 5 * sizeof(float));
  save_npy("row.npy", row);
  const Pixels got = render("--no-seamless -i row.npy --fill");
  for (int x = 0; x < 5; x++)
    expect_near(got.values[x], 2 * x, 0.01);
  for (int i = 0; i < 2; i++) {
    const Pixels padded = render("-s 16 --math rgba(y<0.25,0.5,y>0.25,y<0.25?0.1:0) --fill mode=%s",
                                 i ? "nearest" : "smooth");
    expect_pixel(padded, 3, 9, "1,0.5,0,0", 1e-6);
    expect_pixel(padded, 3, 1, "1,0.5,0,0.1", 1e-6);
  }
}

TEST(fields_and_maps_are_filled_too) {
  const char *joints = "-s 128 --pattern bricks gap=4% --as w --invert --as m --use w";
  assert_true(moments(render("%s --regions --math v.id", joints), 0).min == 0);
  assert_true(
      moments(render("%s --regions --fill mask=m mode=nearest --math v.id", joints), 0).min > 0);
  const char *wall = text("%s --threshold 0.5 --as h --material height=h --fill mask=m", joints);
  assert_true(moments(render("%s --math v.height", wall), 0).min == 1);
  const Moments lengths = moments(render("%s --math length(2*v.normal-1)", wall), 0);
  assert_true(lengths.min > 0.9999 && lengths.max < 1.0001);
}

TEST(fills_tile_and_need_something_to_fill_from) {
  const char *holed = "--shape circle size=0.5 at=0,0 --as m --noise octaves=2 --normalize";
  expect_seamless(text("-s 32 %s --fill mask=m", holed), 48);
  expect_same_at_another_size(text("%s --fill mask=m", holed), 512, 0.01);
  expect_any_width("--math y>0.6 --as m --noise --fill mask=m");
  expect_any_width("--math y>0.6 --as m --noise --fill mask=m mode=nearest");
  expect_error(1, "-s 8 --math 1 --as m --noise --fill mask=m -o a.png", "nothing to fill from");
  expect_error(2, "-s 30000x2 --fill mode=nearest -o a.png", "diagonal is at most 30000");
}

TEST(hidden_colour_is_not_filled_from) {
  const Pixels got = render("-s 64 --math abs(x-.53)<.03 --as h --math rgba(x>.5,x>.5,x>.5,x>.5) "
                            "--usage color --fill mask=h");
  expect_pixel(got, 32, 9, "1,1,1,1", 0);
}
