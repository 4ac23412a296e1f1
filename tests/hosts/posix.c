#include "host.h"

#include <stdlib.h>
#include <sys/wait.h>

const bool host_is_windows = false;

bool host_make_temporary_folder(char *name) {
  return mkdtemp(name) != NULL;
}

int host_run(const char *line) {
  const int status = system(line);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}
