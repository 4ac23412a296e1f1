// --show, in a real window on a virtual screen. Most cases are functions of show_test.sh.
#include "support.h"

TEST(a_save_updates_the_picture_and_an_error_keeps_it) {
  run_case_script();
}

TEST(every_backend_gives_the_picture_and_the_usual_files) {
  run_case_script();
}

TEST(a_texture_shows_as_its_first_level) {
  run_case_script();
}

QUICK_TEST(the_title_gives_the_value_under_the_pointer) {
  run_case_script();
}

TEST(the_picture_pans_zooms_and_repeats) {
  run_case_script();
}

TEST(the_picture_follows_the_windows_size) {
  run_case_script();
}

TEST(keys_step_through_outputs_and_channels) {
  run_case_script();
}

TEST(keys_step_through_jobs_and_slices) {
  run_case_script();
}

TEST(an_output_is_shown_upright_and_at_its_own_size) {
  run_case_script();
}

TEST(tiles_and_regions_are_put_together) {
  run_case_script();
}

TEST(alpha_and_nan_can_be_seen) {
  run_python("write_nan_and_transparent_pixels");
  run_case_script();
}

TEST(a_picture_too_large_for_a_texture_is_subsampled) {
  run_case_script();
}

TEST(a_material_opens_lit_and_a_drag_turns_it) {
  run_case_script();
}

TEST(the_lit_view_has_emission_and_opacity_and_follows_a_save) {
  run_case_script();
}

TEST(a_picture_follows_a_material_of_another_size) {
  run_case_script();
}

TEST(the_window_answers_during_a_long_job) {
  run_case_script();
}

TEST(a_hundred_pictures_leak_nothing) {
  run_case_script();
}

TEST(invalid_show_commands_are_refused) {
  expect_error(1, "--show -o a.png", "--show needs a display");
  expect_error(2, "--show --blurr", "unknown step --blurr");
  expect_error(2, "--show --explain", "cannot go with --show");
}
