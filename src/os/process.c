#include "os/process.h"

#include <stdlib.h>
#include <unistd.h>

bool stream_is_terminal(FILE *stream) {
  return isatty(fileno(stream));
}

bool environment_set_default(const char *name, const char *value) {
  if (getenv(name))
    return false;
  return setenv(name, value, false) == 0;
}
