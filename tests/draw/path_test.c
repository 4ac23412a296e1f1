// --path and --text, against closed-form areas and FreeType's own rasteriser.
#include "support.h"

static Pixels draw(const char *size, const char *words) {
  succeed("gpunoise -s %s %s -o a.npy", size, words);
  return render("-i a.npy");
}

static void copy_real_font(void) {
  succeed("cp /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf sign.ttf");
}

QUICK_TEST(paths_have_their_areas) {
  static const struct {
    const char *words;
    double area;
  } cases[] = {
      {"'M .1,.1 L .9,.2 .3,.8'", 0.27},
      {"'m.1.1h.5v.3H.1z'", 0.15},
      {"'M.2.5a.3.2 0 1 1 .6 0A.3.2 0 01.2.5'", M_PI * 0.06},
      {"'M.5.5v-.3a.3.3 0 1 0 .3.3z'", M_PI * 0.09 * 0.75},
      {"'M.2.5a.01.01 77 0 0 .6 0'", M_PI * 0.09 / 2}, // The radii grow to span the chord.
      {"'M.1.5Q.3.1.5.5T.9.5'", 2 * 0.4 * 0.2 * 2 / 3},
      {"'M.1.5c0-.4.4-.4.4 0s.4.4.4 0'", 2 * 0.6 * 0.4 * 0.4},
      {"'M.1.1h.4v.4h-.4zM.3.3h.4v.4h-.4z'", 0.28},
      {"'M.1.1h.4v.4h-.4zM.3.3h.4v.4h-.4z' rule=evenodd", 0.24},
      {"'M.1.1h.4v.4h-.4zM.2.2v.2h.2v-.2z'", 0.12},
      {"'M2 2H14V20' view=24x40", 0.1125},
      {"'M-.2-1.1h.5v.3h-.5'", 0.15},
      {"'M-.2-.1h.5v.3h-.5' --no-seamless", 0.06},
      {"'M.2.2l.3.4' stroke=0.1", 0.05 + M_PI * 0.0025},
      {"'M.2.5a.3.3 0 1 1 .6 0a.3.3 0 1 1-.6 0' stroke=4%", 2 * M_PI * 0.3 * 0.04},
  };
  for (int i = 0; i < LENGTH(cases); i++) {
    const double area = moments(draw("199", text("--path %s", cases[i].words)), 0).mean;
    expect(fabs(area - cases[i].area) < 3e-4, "%s covers %g", cases[i].words, area);
  }
}

TEST(paths_are_upright_antialiased_and_without_seams) {
  const Pixels got = draw("10", "--path 'M0 0h.125v.35H0zM.125 0h.3v.35h-.3z'");
  expect_pixel(got, 1, 0, "1", 0);
  expect_pixel(got, 4, 0, "0.25", 0);
  expect_pixel(got, 4, 3, "0.125", 0);
  expect_pixel(got, 1, 9, "0", 0);
  const Pixels wanted = window(draw("96x40", "--path 'M.3.2L.7.4.4.9'"), 48, 20, 96, 40);
  expect_near(largest_difference(wanted, draw("96x40", "--path 'M.8.7L1.2.9.9 1.4'")), 0, 1e-3);
  expect_same_at_another_size("--path M.1.1Q2,1,.3.8", 256, 0.001);
  expect_any_width("--path M.1.1Q2,1,.3.8 stroke=0.02");
}

TEST(a_faulty_path_is_shown_with_a_caret) {
  expect_error(2, "--path 'M 0,0 L 1 Z' -o a.png",
               "L needs 2 numbers\n    M 0,0 L 1 Z\n              ^");
  expect_error(2, "--path 'L 1,1' -o a.png", "starts with M");
  expect_error(2, "--path 'M0 0 X' -o a.png", "one of the commands");
  expect_error(2, "--path 'M0 0A1 1 0 2 0 1 1' -o a.png", "flag must be 0 or 1");
  expect_error(2, "--path 'M0 0L24 24H3' -o a.png", "view=");
}

TEST(text_matches_pillow) {
  copy_real_font();
  draw("900x300", "--text 'a=b -Å\r\ngjß%' font=sign.ttf size=0.1 at=0.1,0.5 align=left");
  run_python("check_text");
  expect_same(draw("64", "--text 'a\n\nb' font=sign.ttf"),
              draw("64", "--text a////b newline=// font=sign.ttf"), "lines");
  const Pixels upright = draw("64", "--text Tea font=sign.ttf --transform rotate=180");
  expect_near(largest_difference(upright, draw("64", "--text Tea font=sign.ttf rotate=180")), 0,
              0.01);
}

TEST(faults_of_fonts_and_texts_are_named) {
  copy_real_font();
  succeed("head -c 300 sign.ttf >cut.ttf");
  expect_error(1, "--text a font=none.ttf -o a.png", "none.ttf");
  expect_error(1, "--text a font=cut.ttf -o a.png", "cut.ttf is not a TrueType");
  expect_error(1, "--text a石 font=sign.ttf -o a.png", "U+77F3");
  expect_error(2, "--text שלום font=sign.ttf -o a.png", "must be shaped");
}

TEST(a_filled_path_of_mere_lines_gets_a_warning) {
  expect_contains(shell("gpunoise -s 8 --path M0,0L1,1M0,.5H1 -o a.png").err, "add stroke=");
  assert_string_equal(shell("gpunoise -s 8 --path M0,0L1,1H0 -o a.png").err, "");
}
