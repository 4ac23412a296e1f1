// The Python module, as built and as installed. The command is the reference.
#include "support.h"

// Python is not built with the sanitizers, so it cannot load a library that is.
static void run_with_module(const char *function) {
  skip_if_sanitized();
  succeed("PYTHONPATH='%s/python' /usr/bin/python3 -B -W error '%s/tests/support/call.py' "
          "'%s/tests/python/python_test.py' %s",
          program_folder(), source_folder(), source_folder(), function);
}

#define PYTHON_TEST(name)                                                                          \
  TEST(name) {                                                                                     \
    run_with_module(#name);                                                                        \
  }

QUICK_TEST(arrays_are_those_of_the_commands_files) {
  run_with_module(__func__);
}

PYTHON_TEST(every_pinned_hash_matches)
PYTHON_TEST(arrays_and_bytes_are_images)
PYTHON_TEST(a_stack_has_each_seed_in_the_order_given)
PYTHON_TEST(only_run_writes_files)
PYTHON_TEST(errors_warnings_and_reports_are_the_commands)
PYTHON_TEST(wrong_types_and_shapes_are_refused_by_name)
PYTHON_TEST(other_threads_run_meanwhile_and_may_render)
PYTHON_TEST(a_signal_stops_a_run)
PYTHON_TEST(a_forked_child_can_render)

TEST(it_is_installed_by_cmake_the_deb_and_pip) {
  skip_if_sanitized();
  run_script("install_every_way '%s' '%s'", source_folder(), program_folder());
}
