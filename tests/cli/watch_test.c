// --watch. Most cases are functions of watch_test.sh.
#include "support.h"

QUICK_TEST(a_recipe_is_rerun_however_it_is_saved) {
  run_case_script();
}

TEST(a_save_with_the_same_size_and_date_is_noticed) {
  skip_on_windows();
  run_case_script();
}

TEST(every_file_that_is_read_is_watched) {
  run_case_script();
}

TEST(an_error_is_printed_and_the_last_outputs_stay) {
  run_case_script();
}

TEST(watching_continues_after_a_failed_first_run) {
  run_case_script();
}

TEST(writing_an_output_starts_no_rerun) {
  run_case_script();
}

TEST(a_save_abandons_the_run_under_way) {
  run_case_script();
}

TEST(ctrl_c_leaves_no_unfinished_file) {
  run_case_script();
}

TEST(the_context_is_replaced_after_a_reset) {
  skip_on_windows();
  run_case_script();
}

TEST(a_hundred_reruns_leak_nothing) {
  skip_on_windows();
  run_case_script();
}

TEST(invalid_watch_commands_are_refused) {
  write_text("a", "--blur 1");
  expect_error(2, "--watch --recipe a --blurr -o o.png", "unknown step --blurr");
  expect_error(2, "--watch -i in.png --use no -o o.png", "no image is named no");
  expect_error(2, "--watch --recipe a -o -", "none can be stdout");
  expect_error(2, "--watch -i - -o o.png", "stdin is not a plain file");
  if (!host_is_windows)
    expect_error(2, "--watch --recipe <(echo --blur 1) -o o.png", "is not a plain file");
  expect_error(2, "--watch --recipe a --bench", "cannot go with --watch");
  write_text("jobs", "--watch -o o.png");
  expect_error(2, "--batch jobs", "--watch cannot be used in a line of a batch");
  expect_contains(succeed("gpunoise -s 8 --watch -o o.png 2>&1 && test -s o.png"),
                  "there is nothing to watch");
}
