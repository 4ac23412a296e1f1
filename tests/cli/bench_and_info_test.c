// --info and --bench, and the contexts that they report on.
#include <cJSON.h>

#include "support.h"

// Returns the value of a key in a line of JSON, as JSON text.
static const char *field(const char *line, const char *key) {
  cJSON *object = cJSON_ParseWithOpts(line, NULL, false);
  char *printed = cJSON_PrintUnformatted(cJSON_GetObjectItem(object, key));
  const char *value = printed ? text("%s", printed) : NULL;
  free(printed);
  cJSON_Delete(object);
  expect(value, "no %s in %s", key, line);
  return value;
}

TEST(bench_has_a_row_for_each_backend) {
  const char *const stages[] = {"\"scalar\"", NULL, "\"fragment\"", "\"compute\""};
  const char *line = succeed("gpunoise --bench --json --size 96x64 --equalize --normalize");
  for (int row = 0; row < 4; row++, line = strchr(line, '\n') + 1) {
    assert_string_equal(field(line, "backend"), row < 2 ? "\"cpu\"" : "\"gpu\"");
    if (stages[row])
      assert_string_equal(field(line, "stage"), stages[row]);
    assert_string_equal(field(line, "width"), "96");
    assert_string_equal(field(line, "height"), "64");
    assert_string_equal(field(line, "identical"), "true");
    assert_true(strtod(field(line, "kernel_ms"), NULL) > 0);
    assert_true(strtod(field(line, "total_ms"), NULL) > 0);
    if (strstr(field(line, "renderer"), "llvmpipe"))
      expect_contains(field(line, "renderer"), "software");
  }
  assert_string_equal(line, "");
  assert_string_equal(succeed("ls -A"), "");
}

// The scalar row would take many minutes on any machine. --bench measures its speed, so a slower
// machine prints the same messages, only later.
TEST(bench_leaves_out_a_row_that_is_far_too_slow) {
  skip_if_sanitized();
  const Outcome outcome = try_script("print_start_of_slow_bench");
  expect_contains(outcome.out, "CPU scalar is left out: it takes about");
  expect_contains(outcome.out, "CPU tuned is being timed, at about");
}

TEST(bench_writes_the_outputs_that_it_is_given) {
  expect_contains(succeed("gpunoise --bench -s 32 -o a.png"), "speed-up");
  succeed("gpunoise -s 32 -o - | cmp - a.png");
}

QUICK_TEST(info_predicts_the_backend_that_auto_chooses) {
  const char *info = succeed("gpunoise --info --json");
  expect_contains(field(info, "devices"), "\"compute\":true");
  const bool hardware = strstr(field(info, "devices"), "\"software\":false");
  assert_string_equal(field(field(info, "auto"), "backend"), hardware ? "\"gpu\"" : "\"cpu\"");
  expect_contains(succeed("gpunoise -s 8 -v -o a.png 2>&1"), "cpu, ");
  // The job would take minutes, and is stopped once auto has looked for a GPU.
  if (!host_is_windows)
    run_script("await_verdict '%s'", hardware ? "gpu, compute" : "there is no hardware GPU");
  expect_contains(succeed("gpunoise --info"), "vector level");
}

TEST(a_hidden_window_serves_where_egl_is_missing) {
  skip_on_windows();
  const char *log = run_script("run_without_egl");
  expect_contains(log, "through glfw");
}

TEST(opengl_4_1_is_enough_for_fragment_passes) {
  skip_on_windows();
  run_script("check_fragment_pass_on_opengl_4_1");
  const Outcome outcome = try_script("run_on_opengl_4_1 --stage compute");
  assert_int_equal(outcome.status, 1);
  expect_contains(outcome.err, "--stage compute needs OpenGL 4.3");
}
