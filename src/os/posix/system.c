#include "os/system.h"

#include <errno.h>
#include <string.h>

const char *system_message(void) {
  return strerror(errno);
}
