// gpunoise-tests [GROUP ...] runs those groups, or all of them. GPUNOISE_FOLDER names the folder of
// the gpunoise to test, when that is not the one built beside this program; GPUNOISE_SOURCE, the
// checkout; and PYTHON, an interpreter with NumPy. Setting GPUNOISE_LONG makes some tests far more
// thorough.
#include <unistd.h>

#include "groups.h" // The build writes its EACH_GROUP.
#include "support.h"

#define DECLARE(name) int name##_tests(void);
EACH_GROUP(DECLARE)

#define LIST(name) {#name, name##_tests},
static const struct {
  const char *name;
  int (*run)(void);
} groups[] = {EACH_GROUP(LIST)};

static int run_group(const char *name) {
  for (int i = 0; i < LENGTH(groups); i++)
    if (strcmp(name, groups[i].name) == 0)
      return groups[i].run();
  fprintf(stderr, "there is no group %s\n", name);
  return 1;
}

int main(int argc, char **argv) {
  const char *temporary = getenv("TMPDIR");
  char folder[1024], removal[2048];
  snprintf(folder, sizeof folder, "%s/gpunoise-tests-XXXXXX", temporary ? temporary : "/tmp");
  putenv("GPUNOISE_BACKEND=");
  if (!host_make_temporary_folder(folder) || chdir(folder) || host_run("mkdir work") ||
      chdir("work"))
    return 1;

  int failures = 0;
  for (int i = 0; i < (argc > 1 ? argc - 1 : LENGTH(groups)); i++)
    failures += run_group(argc > 1 ? argv[i + 1] : groups[i].name);
  close_engine();
  snprintf(removal, sizeof removal, "rm -rf '%s'", folder);
  return host_run(removal) || failures;
}
