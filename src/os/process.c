#include "os/process.h"

#include <stdlib.h>
#include <unistd.h>

bool stream_is_terminal(FILE *stream) {
  return isatty(fileno(stream));
}

int process_end(int status) {
#ifndef SANITIZED
  fflush(NULL);
  _Exit(status);
#endif
  return status;
}

bool environment_set_default(const char *name, const char *value) {
  if (getenv(name))
    return false;
  return setenv(name, value, false) == 0;
}
