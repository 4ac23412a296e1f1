// What holds for every step: NAME.FIELD, percentages, and names that nothing uses.
#include "support.h"

static void expect_alike(const char *first, const char *second) {
  expect_same(render("-s 200x24 %s", first), render("-s 200x24 %s", second), first);
}

#define COLOUR "--normal-map --as n "

TEST(a_field_works_wherever_a_name_does) {
  const char *const uses[] = {
      "--use @",  "--use n --blend add with=@ mask=@", "--use n --displace 3 by=@", "--pack @,0,@",
      "--math @", "--use n --scatter 4 mask=@",        "--use n --transform uv=@"};
  for (int i = 0; i < LENGTH(uses); i++) {
    const char *use = text("%s", uses[i]), *with[2] = {"", ""};
    for (; *use; use++)
      for (int k = 0; k < 2; k++)
        with[k] = text("%s%s", with[k], *use != '@' ? text("%c", *use) : k ? "green" : "n.g");
    expect_alike(text(COLOUR "%s", with[0]), text(COLOUR "--channel g --as green %s", with[1]));
  }
  write_text("s.glsl", "uniform sampler2D t; vec4 kernel(ivec2 p) { return texelFetch(t, p, 0); }");
  expect_alike(COLOUR "--shader s.glsl t=n.g channels=1 --backend gpu", COLOUR "--channel g");
  expect_alike(COLOUR "--use n.a", "--math 1");
}

QUICK_TEST(an_image_of_that_very_name_wins) {
  expect_alike(COLOUR "--math 0.25 --as n.g --use n.g", "--math 0.25");
  expect_alike(COLOUR "--math 0.25 --as n.g --math n.g.r", "--math 0.25");
  expect_error(2, COLOUR "--use n.id -o a.png",
               "n.id: the image has no field \"id\"; its fields are r, g, b, a");
  expect_error(2, COLOUR "--use m.r -o a.png", "no image is named m.r; the names so far are n");
}

QUICK_TEST(fields_follow_their_image) {
  const char *id = "--as by --pattern hex --as t --use t.id";
  expect_alike("--as by --pattern hex --blur 1 --ramp fire --math 2*v --as t --use t.id", id);
  const char *const moves[] = {"--displace 5 by=by", "--transform move=0.1,0 mirror=y"};
  for (int i = 0; i < LENGTH(moves); i++)
    expect_alike(text("--as by --pattern hex %s --as t --use t.id", moves[i]),
                 text("%s %s", id, moves[i]));
  expect_error(2, "--pattern hex --as t --noise --math v.id*t -o a.png", "no field \"id\"");
}

TEST(only_the_fields_that_are_used_are_computed) {
  assert_string_equal(
      succeed("gpunoise --backend cpu --explain --pattern hex --math 'v * v.id' -o a.png | "
              "awk '{print $3}' | xargs"),
      "hexagons hexagons fused\n");
}

QUICK_TEST(percentages_are_of_the_width) {
  expect_alike("--blur 1.5%", "--blur 3");
  expect_alike("--blur 0x1%", "--blur 0x2");
  expect_alike("--sharpen 2 sigma=1%", "--sharpen 2 sigma=2");
  expect_alike("--as n --displace -5% by=n", "--as n --displace -10 by=n");
  expect_alike("--distance 2%", "--distance 4");
  expect_alike("--ao 10% radius=2%", "--ao 0.1 radius=0.02");
  expect_alike("--normal-map 2%", "--normal-map 0.02");
}

TEST(a_blur_may_go_along_one_axis) {
  expect_alike("--blur 0x2 --blur 9x0", "--blur 9x2");
  const Pixels got = render("-s 33 --math (abs(x-0.5)<0.01)*(abs(y-0.5)<0.01) --blur 3x0");
  for (int x = 8; x < 25; x++) {
    expect_near(*pixel(got, x, 16), exp(-(x - 16) * (x - 16) / 18.0) / sqrt(18 * M_PI), 1e-5);
    assert_true(*pixel(got, x, 15) == 0);
  }
}

QUICK_TEST(a_ramp_of_numbers_is_a_grey_curve) {
  const Pixels got = render("-s 4x1 --math x --ramp 0:0,0.5:0.2,1:1");
  const double wanted[] = {0.05, 0.15, 0.4, 0.8};
  assert_int_equal(got.channels, 1);
  for (int x = 0; x < 4; x++)
    expect_near(got.values[x], wanted[x], 1e-6);
  expect_alike("--ramp 0:0,1:#f00", "--ramp 0:#000,1:#f00");
  expect_error(2, "--ramp 0:0,1:255 -o a.png",
               "stop 2, \"1:255\", must end with a colour, #rgb or #rrggbb, or a grey");
}

QUICK_TEST(blend_modes_have_their_definitions) {
  const char *const modes[] = {"difference", "divide", "soft-light"};
  for (int i = 0; i < LENGTH(modes); i++)
    run_words("-s 64 --math floor(8*y)/7 --as b -o b.npy --math x -o a.npy --blend %s with=b "
              "amount=0.5 -o %d.npy",
              modes[i], i);
  python("a, b = np.float64(np.load('a.npy')), np.load('b.npy')\n"
         "d = np.where(a <= 0.25, 16 * a ** 3 - 12 * a ** 2 + 4 * a, a ** 0.5)\n"
         "soft = np.where(b <= 0.5, a - (1 - 2 * b) * a * (1 - a), a + (2 * b - 1) * (d - a))\n"
         "for i, mode in enumerate([abs(a - b), a / np.where(b, b, np.inf), soft]):\n"
         "  assert abs(np.load(f'{i}.npy') - (a + mode) / 2).max() < 1e-6, i");
}

TEST(an_unused_name_is_a_warning) {
  write_text("r", "--noise cellular --as cells\n--noise -o a.png\n# --use cells -o b.png\n");
  assert_string_equal(
      succeed("gpunoise -s 8 --recipe r 2>&1"),
      "gpunoise: warning: r:1: --noise cellular: nothing uses the image named cells, "
      "so it is skipped\n");
  assert_string_equal(
      succeed("gpunoise --recipe r --explain 2>/dev/null | grep -c cellular || true"), "0\n");
  succeed("gpunoise -s 8 --backend cpu --reaction-diffusion --as spots --noise -o a.png");
  expect_error(2, "--noise cellular --noise -o c.png", "nothing takes its result");
}
