// --as and --use: named images, their fields (NAME.FIELD), and names that nothing uses.
#include "support.h"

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
    expect_same_image(text(COLOUR "%s", with[0]),
                      text(COLOUR "--channel g --as green %s", with[1]));
  }
  write_text("s.glsl", "uniform sampler2D t; vec4 kernel(ivec2 p) { return texelFetch(t, p, 0); }");
  expect_same_image(COLOUR "--shader s.glsl t=n.g channels=1 --backend gpu", COLOUR "--channel g");
  expect_same_image(COLOUR "--use n.a", "--math 1");
}

QUICK_TEST(an_image_name_with_a_dot_hides_the_field) {
  expect_same_image(COLOUR "--math 0.25 --as n.g --use n.g", "--math 0.25");
  expect_same_image(COLOUR "--math 0.25 --as n.g --math n.g.r", "--math 0.25");
  expect_error(2, COLOUR "--use n.id -o a.png",
               "n.id: the image has no field \"id\"; its fields are r, g, b, a");
  expect_error(2, COLOUR "--use m.r -o a.png", "no image is named m.r; the names so far are n");
}

QUICK_TEST(fields_follow_their_image) {
  const char *id = "--as by --pattern hex --as t --use t.id";
  expect_same_image("--as by --pattern hex --blur 1 --ramp fire --math 2*v --as t --use t.id", id);
  const char *const moves[] = {"--displace 5 by=by", "--transform move=0.1,0 mirror=y"};
  for (int i = 0; i < LENGTH(moves); i++)
    expect_same_image(text("--as by --pattern hex %s --as t --use t.id", moves[i]),
                      text("%s %s", id, moves[i]));
  expect_error(2, "--pattern hex --as t --noise --math v.id*t -o a.png", "no field \"id\"");
}

TEST(only_the_fields_that_are_used_are_computed) {
  assert_string_equal(
      succeed("gpunoise --backend cpu --explain --pattern hex --math 'v * v.id' -o a.png | "
              "awk '{print $3}' | xargs"),
      "hexagons hexagons fused\n");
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
