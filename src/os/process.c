#include "os/process.h"

#include <stdlib.h>
#include <unistd.h>

bool stream_is_terminal(FILE *stream) {
  return isatty(fileno(stream));
}

int process_end(int status) {
  if (PROCESS_ENDS_AT_ONCE) {
    fflush(NULL);
    _Exit(status);
  }
  return status;
}

bool environment_set_default(const char *name, const char *value) {
  if (getenv(name))
    return false;
  return setenv(name, value, false) == 0;
}
