// Hints and warnings, and what the terminal shows of the user's own text.
#include "support.h"

QUICK_TEST(common_slips_get_the_right_hint) {
  expect_error(2, "--normal -o a.png", "did you mean --normal-map?");
  expect_error(2, "--resize 32 -o a.png", "did you mean size= after an output");
  expect_error(2, "--noise perlim -o a.png", "did you mean perlin?");
  expect_error(2, "--noise fractal=ridget -o a.png", "did you mean ridged?");
}

TEST(an_image_that_was_used_by_name_is_not_called_dropped) {
  const char *fluid = "--fluid 2 field=flow -o b.png 2>&1";
  assert_string_equal(succeed("gpunoise -s 16 --as a -o a.png --use a %s", fluid), "");
  assert_string_equal(succeed("gpunoise -s 16 %s", fluid), "");
  expect_contains(succeed("gpunoise -s 16 --invert %s", fluid), "drops the current image");
}

TEST(control_characters_never_reach_the_terminal) {
  skip_on_windows();
  write_text("r", "--param a=\x1b[1m 'help \x1b[2J' -s 1 --math 1 -o a.png");
  const char *const commands[] = {
      "--help r",
      "--blur $'\\e[2J' -o a.png",
      "-i $'\\e[2J.png' -o a.png",
      "-s 1 -v -o $'\\e[2J.png'",
      "-s 1 --json -o $'\\e[2J.png'",
      "-s 1 --explain -o $'\\e[2J.png'",
      "-s 1 --sweep n a $'\\e[2J' -o {n}.png --stats",
  };
  for (int i = 0; i < LENGTH(commands); i++) {
    const char *said = shell("gpunoise %s 2>&1", commands[i]).out;
    expect(!strchr(said, '\x1b') && strstr(said, "\\u001b"), "%s gave %s", commands[i], said);
  }
}

TEST(an_interrupt_clears_the_progress_bar) {
  skip_on_windows();
  run_python("interrupt_at_the_bar");
}
