// gpunoise-tests [--list] [NAME ...] runs or lists the named cases, or all of them. A case is a
// TEST in tests/FAMILY/GROUP_test.c, and a NAME is GROUP, CASE, GROUP/CASE or FAMILY/.
//
// GPUNOISE_FOLDER names the folder of the gpunoise to test, when that is not the one built beside
// this program; GPUNOISE_SOURCE, the checkout; and PYTHON, an interpreter with NumPy. The other
// variables are under "Checks" in docs/internals.md.
#include <unistd.h>

#include "support.h"

static Case *cases; // In order of file and line.

static bool comes_before(const Case *a, const Case *b) {
  const int order = strcmp(a->file, b->file);
  return order ? order < 0 : a->line < b->line;
}

void register_case(Case *added) {
  const char *const file_name = strrchr(added->file, '/') + 1, *folder = file_name - 1;
  while (folder > added->file && folder[-1] != '/')
    folder--;
  snprintf(added->family, sizeof added->family, "%.*s", (int)(file_name - folder), folder);
  snprintf(added->group, sizeof added->group, "%.*s", (int)(strlen(file_name) - strlen("_test.c")),
           file_name);
  Case **link = &cases;
  while (*link && comes_before(*link, added))
    link = &(*link)->next;
  added->next = *link;
  *link = added;
}

// Returns whether any case has that name.
static bool select_cases(const char *name) {
  bool found = false;
  for (Case *test = cases; test; test = test->next) {
    const char *const names[] = {test->family, test->group, test->name,
                                 text("%s/%s", test->group, test->name)};
    for (int i = 0; i < LENGTH(names); i++)
      if (strcmp(name, names[i]) == 0)
        test->is_selected = found = true;
  }
  clear_scratch();
  return found;
}

static void list_selected(void) {
  for (const Case *test = cases; test; test = test->next)
    if (test->is_selected)
      printf("%-12s %s/%s\n", test->family, test->group, test->name);
}

// Runs the selected cases from `first` up to `end`, as one group. Returns how many failed.
static int run_group(const Case *first, const Case *end) {
  size_t count = 0;
  for (const Case *test = first; test != end; test = test->next)
    count += test->is_selected;
  if (!count)
    return 0;
  struct CMUnitTest *tests = calloc(count, sizeof *tests), *next = tests;
  if (!tests)
    abort();
  for (const Case *test = first; test != end; test = test->next)
    if (test->is_selected)
      *next++ = (struct CMUnitTest){test->name, test->run, .teardown_func = end_test};
  const int failures = _cmocka_run_group_tests(first->group, tests, count, NULL, NULL);
  free(tests);
  return failures;
}

// Returns whether they all passed.
static bool run_selected(void) {
  const char *temporary = getenv("TMPDIR");
  char folder[1024], removal[2048];
  snprintf(folder, sizeof folder, "%s/gpunoise-tests-XXXXXX", temporary ? temporary : "/tmp");
  putenv("GPUNOISE_BACKEND=");
  if (!host_make_temporary_folder(folder) || chdir(folder) || host_run("mkdir work") ||
      chdir("work"))
    return false;

  int failures = 0;
  for (const Case *first = cases, *end = cases; first; first = end) {
    while (end && strcmp(end->file, first->file) == 0)
      end = end->next;
    failures += run_group(first, end);
  }
  close_engine();
  snprintf(removal, sizeof removal, "rm -rf '%s'", folder);
  return host_run(removal) == 0 && failures == 0;
}

int main(int argc, char **argv) {
  const bool only_lists = argc > 1 && strcmp(argv[1], "--list") == 0;
  const int first_name = only_lists ? 2 : 1;
  for (Case *test = cases; test; test = test->next)
    test->is_selected = first_name == argc;
  for (int i = first_name; i < argc; i++)
    if (!select_cases(argv[i])) {
      fprintf(stderr, "No family, group or case is named %s. --list prints their names.\n",
              argv[i]);
      return 2;
    }
  for (Case *test = cases; test && getenv("GPUNOISE_QUICK"); test = test->next)
    test->is_selected &= test->is_quick;
  if (!only_lists)
    return !run_selected();
  list_selected();
  return 0;
}
