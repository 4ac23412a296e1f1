// The library within a host: its locale, its OpenGL, its lack of memory, and its build.
#include <dlfcn.h>
#include <fenv.h>
#include <locale.h>

#include "gpunoise.h"
#include "support.h"

static const char *text_output(const char *words) {
  gpunoise_context *context = gpunoise_create(NULL);
  expect(gpunoise_run(context, words) == GPUNOISE_OK, "%s: %s", words, gpunoise_error(context));
  const char *output = text("%s", (const char *)gpunoise_output_at(context, 0)->data);
  gpunoise_destroy(context);
  return output;
}

TEST(the_locale_and_rounding_of_the_host_change_nothing) {
  const char *words = "-s 4 --gain 0.3 --blur 1.7 --math v/0.3 -o a.csv";
  const char *wanted =
      succeed("gpunoise %s; cat a.csv; localedef -i de_DE -f ISO-8859-1 ./de_DE", words);
  setenv("LOCPATH", ".", true);
  assert_non_null(setlocale(LC_NUMERIC, "de_DE"));
  fesetround(FE_UPWARD);
  const char *found = text_output(words), *half = text("%.1f", 0.5);
  const int rounding = fegetround();
  fesetround(FE_TONEAREST);
  setlocale(LC_NUMERIC, "C");
  unsetenv("LOCPATH");
  assert_string_equal(found, wanted);
  assert_string_equal(half, "0,5");
  assert_int_equal(rounding, FE_UPWARD);
}

TEST(the_opengl_context_of_the_host_stays_current) {
  const char *words = "--backend gpu -s 8 --blur 1";
  const Pixels before = render("%s", words); // This thread now has a context.
  void *(*current)(void) = NULL;
  const void *address = dlsym(RTLD_DEFAULT, "eglGetCurrentContext");
  memcpy(&current, &address, sizeof address);
  const void *own = current();
  assert_non_null(own);
  assert_string_equal(text_output(text("%s -o a.csv", words)),
                      succeed("gpunoise %s -o - format=csv", words));
  assert_ptr_equal(current(), own);
  expect_same(render("%s", words), before, "the host's own rendering");
}

// The case runs itself again under a display.
TEST(a_context_keeps_its_glfw_window_when_another_is_destroyed) {
  if (!getenv("GPUNOISE_HAS_XVFB")) {
    succeed("GPUNOISE_HAS_XVFB=1 ASAN_OPTIONS=detect_leaks=0 xvfb-run -a '%s/tests/gpunoise-tests' "
            "a_context_keeps_its_glfw_window_when_another_is_destroyed",
            PROGRAM_FOLDER);
    return;
  }
  const char *words = "--context glfw -s 8 -o a.csv", *wanted = text_output("-s 8 -o a.csv");
  const gpunoise_options options = {.allow_glfw = 1};
  gpunoise_context *first = gpunoise_create(&options), *second = gpunoise_create(&options);
  assert_int_equal(gpunoise_run(first, words), GPUNOISE_OK);
  assert_int_equal(gpunoise_run(second, words), GPUNOISE_OK);
  gpunoise_destroy(first);
  assert_int_equal(gpunoise_run(second, words), GPUNOISE_OK);
  assert_string_equal(gpunoise_output_at(second, 0)->data, wanted);
  gpunoise_destroy(second);
}

TEST(each_allocation_may_fail_and_leave_a_context_that_works) {
  const char *wanted = succeed("gpunoise-faulty-host");
  int call = 1;
  for (;; call += IS_SANITIZED ? 3 : 1) {
    const Outcome outcome = shell("GPUNOISE_FAULT='memory %d' gpunoise-faulty-host", call);
    expect(outcome.status == 0 && strcmp(outcome.out, wanted) == 0, "allocation %d: %s", call,
           outcome.err);
    if (!strstr(outcome.err, "struck"))
      break;
  }
  assert_true(call > 50);
}

TEST(the_installed_library_builds_the_example_and_gives_the_bytes_of_the_command) {
  skip_if_sanitized();
  succeed("'%s/tests/api/installed.sh' '%s'", source_folder(), PROGRAM_FOLDER);
}
