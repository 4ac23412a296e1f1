// gpunoise-tests [GROUP ...] runs those groups, or all of them. GPUNOISE_FOLDER names the folder of
// the gpunoise to test, when that is not the one built beside this program; GPUNOISE_SOURCE, the
// checkout; and PYTHON, an interpreter with NumPy. Setting GPUNOISE_LONG makes some tests far more
// thorough.
#include <unistd.h>

#include "support.h"

// clang-format off
#define EACH_GROUP(DO) \
  DO(auto) DO(backends) DO(batch) DO(blur) DO(chains) DO(command) DO(depfile) DO(distance) \
  DO(drivers) DO(erode) DO(failure) DO(faults) DO(fields) DO(filters) DO(fluid) DO(formats) \
  DO(import) DO(input) DO(install) DO(light) DO(limits) DO(materials) DO(math) DO(measure) \
  DO(nbody) DO(noise) DO(parameters) DO(pattern) DO(pinned) DO(png) DO(preview) DO(projects) \
  DO(rays) DO(reaction) DO(reports) DO(resample) DO(scatter) DO(schedule) DO(shader) DO(shape) \
  DO(sort) DO(special) DO(spread) DO(stages) DO(structure) DO(texture) DO(threads) DO(transform) \
  DO(volume) DO(watch) DO(window)
// clang-format on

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
  const char *programs = getenv("GPUNOISE_FOLDER"), *temporary = getenv("TMPDIR");
  char folder[1024], path[8192];
  snprintf(path, sizeof path, "%s:%s", programs ? programs : PROGRAM_FOLDER, getenv("PATH"));
  snprintf(folder, sizeof folder, "%s/gpunoise-tests-XXXXXX", temporary ? temporary : "/tmp");
  if (setenv("PATH", path, 1) || unsetenv("DISPLAY") || unsetenv("WAYLAND_DISPLAY") ||
      unsetenv("GPUNOISE_BACKEND") || !mkdtemp(folder) || chdir(folder) || system("mkdir work") ||
      chdir("work"))
    return 1;

  int failures = 0;
  for (int i = 0; i < (argc > 1 ? argc - 1 : LENGTH(groups)); i++)
    failures += run_group(argc > 1 ? argv[i + 1] : groups[i].name);
  close_engine();
  snprintf(path, sizeof path, "rm -rf '%s'", folder);
  return system(path) || failures;
}
