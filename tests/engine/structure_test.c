// The program's structure: its layers, its struct layouts and the libraries that it loads.
#include "support.h"

TEST(parameters_match_their_std140_blocks) {
  skip_if_sanitized();
  const char *types = succeed("'%s/tests/engine/layouts.sh'", source_folder());
  expect_contains(types, "Sites\n");
  expect_contains(types, "Blend\n");
  succeed("cp -r '%s/shaders' . && sed -i 's/^  int unused;$//' shaders/filter/lib/convolve.glsl",
          source_folder());
  expect_contains(shell("'%s/tests/engine/layouts.sh' \"$PWD/shaders\"", source_folder()).err,
                  "std140 has Convolve.weights at 16");
}

QUICK_TEST(no_shader_uses_a_double) {
  assert_string_equal(run_script("list_doubles '%s/shaders'", source_folder()), "");
  write_text("a.glsl", "// A double.\n#ifdef __STDC__\ndouble c;\n#else\ndvec2 a;\n#endif\n"
                       "float doubled = 1.0;\nfloat b = float(1.0lf);\n");
  assert_string_equal(run_script("list_doubles a.glsl"),
                      "a.glsl: dvec2 a;\na.glsl: float b = float(1.0lf);\n");
}

TEST(calls_follow_the_layers_and_have_no_cycles) {
  skip_if_sanitized();
  succeed("'%s/tests/engine/structure.sh' '%s'", source_folder(), PROGRAM_FOLDER);
}

#define LOADED(words) "LD_DEBUG=files gpunoise -s 8 " words " -o a.png 2>&1 | grep -o 'file=[^ ]*'"

QUICK_TEST(a_cpu_job_loads_no_opengl_library) {
  const char *const names[] = {"libGL.", "libEGL.", "libGLEW.", "libglfw.", "libX11.", "libtiff."};
  const char *on_cpu = succeed(LOADED("--backend cpu")), *on_gpu = succeed(LOADED("--backend gpu"));
  expect_contains(on_cpu, "libc.so");
  expect_contains(on_gpu, "libGLEW.");
  for (int i = 0; i < LENGTH(names); i++)
    expect(!strstr(on_cpu, names[i]), "%s is loaded", names[i]);
}

// An empty file with the library's name, earlier on the search path, makes loading fail.
TEST(a_missing_opengl_library_is_named) {
  const char *const libraries[] = {"libGL.so.1", "libEGL.so.1", "libglfw.so.3"};
  for (int i = 0; i < LENGTH(libraries); i++) {
    write_text(libraries[i], "");
    const Outcome outcome =
        shell("export LD_LIBRARY_PATH=.:$LD_LIBRARY_PATH; gpunoise -s 8 -o a.png || exit 9\n"
              "gpunoise -s 8 --context %s -o a.png",
              i < 2 ? "egl" : "glfw");
    assert_int_equal(outcome.status, 1);
    expect_contains(outcome.err, text("cannot load ./%s", libraries[i]));
    remove(libraries[i]);
  }
}

// A pipe can be read only once.
TEST(a_command_is_planned_once) {
  assert_string_equal(
      succeed("gpunoise -s 1 --shader <(echo 'vec4 kernel(ivec2 p) { return vec4(0.25); }') "
              "channels=1 --format csv -o -"),
      "0.25\n");
}

TEST(the_classic_example_gives_the_commands_pixels) {
  succeed("ASAN_OPTIONS=detect_leaks=0 xvfb-run -a classic classic.png");
  run_words("--size 2048 --octaves 6 -o out.png");
  expect_same(render("-i out.png"), render("-i classic.png"), "the example");
}

QUICK_TEST(every_family_has_a_quick_case) {
  run_script("compare_families '%s/tests/gpunoise-tests'", PROGRAM_FOLDER);
}
