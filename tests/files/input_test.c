// The --input step: its edges, its file names and its warnings.
#include "support.h"

TEST(a_region_past_an_inputs_edge_is_clamped) {
  save_npy("a.npy", (Pixels){2, 2, 1, 1, 4, (float[]){1, 2, 3, 4}});
  const Pixels wanted = {4, 3, 1, 1, 12, (float[]){1, 1, 2, 2, 1, 1, 2, 2, 3, 3, 4, 4}};
  for (int i = 0; i < LENGTH(backends); i++)
    expect_same(wanted, render("%s -i a.npy --no-seamless --region -1,-1,4x3", backends[i]),
                backends[i]);
}

TEST(an_input_may_be_the_output) {
  succeed("gpunoise -s 600 -o a.npy --blur 2 -o wanted.npy && gpunoise -i a.npy --blur 2 -o a.npy "
          "&& cmp a.npy wanted.npy");
}

TEST(the_name_of_an_input_may_have_the_seed) {
  run_script("check_seeds_in_names");
  write_text("jobs", "-s 8 -o made{seed}.png\n-i made{seed}.png -o copy{seed}.png");
  succeed("gpunoise --seeds 1..3 --batch jobs && cmp copy3.png in03.png");
  expect_error(1, "--seed 4 -i in{seed:02}.png -o a.png", "cannot read in04.png: No such file");
  run_script("check_literal_braces");

  write_text("s7.glsl", "vec4 kernel(ivec2 p) { return vec4(0.25); }");
  assert_true(render("--backend gpu -s 1 --seed 7 --shader s{seed}.glsl").values[0] == 0.25f);
}

TEST(losing_data_gives_a_warning_with_advice) {
  run_python("write_values_outside_unit_range");
  succeed(
      "gpunoise -s 8 -o deep.png depth=16 --as a --pack a,a,a -o grey.png --ramp fire -o fire.png\n"
      "convert fire.png grey.png pages.tif");
  const char *const cases[][2] = {
      {"-i metres.npy -o a.png", "add --normalize or --levels"},
      {"-i metres.npy --blur 1 -o a.r16 size=7", "add --normalize or --levels"},
      {"-i grey.png -o a.r32", "add --channel r"},
      {"-i pages.tif -o a.png", "only the first is read"},
      {"-s 12 -i fire.png fit=repeat -o a.png", "does not tile"},
      {"-i metres.npy -o a.exr --normalize -o a.png"},
      {"-i ringing.npy -o a.png"},
      {"-i deep.png -o a.png -o a.jpg --as a --pack a,a,a -o a.r32"},
      {"-i grey.png -o a.png -o a.r16 -i fire.png -o b.raw depth=16"}};
  for (int i = 0; i < LENGTH(cases); i++) {
    const char *told = succeed("gpunoise %s 2>&1", cases[i][0]);
    expect(cases[i][1] ? strstr(told, cases[i][1]) != NULL : !*told, "%s: %s", cases[i][0], told);
  }
}

TEST(a_decal_keeps_its_shape_and_pixels) {
  run_words("-s 8x4 --noise white --ramp fire -o decal.png");
  const Pixels decal = render("-i decal.png");
  for (int wraps = 0; wraps < 2; wraps++) {
    const Pixels got = render("-s 32x16 --%sseamless -i decal.png fit=place width=0.25 at=1,0.25",
                              wraps ? "" : "no-");
    expect_near(moments(got, 3).mean, (1 + wraps) * 16.0 / 512, 1e-9);
    for (int i = 0; i < 32; i++)
      if (wraps || i % 8 < 4)
        assert_memory_equal(pixel(got, 28 + i % 8, 2 + i / 8), pixel(decal, i % 8, i / 8),
                            3 * sizeof(float));
  }
  const Pixels fitted = render("-i decal.png fit=place");
  assert_true(fitted.width == 1024 && moments(fitted, 3).mean == 0.5);
  expect_pixel(render("-s 32 -i decal.png usage=normal fit=place"), 0, 0, "0.5,0.5,1,0", 0);
  expect_error(2, "-i decal.png width=0.5 -o a.png", "fit=place only");
}
