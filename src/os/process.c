#include "os/process.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "os/path.h"
#include "os/thread.h"

// No inherited descriptor can have the flag CLOEXEC, so that marks these. Reading one fails.
bool process_fill_closed_streams(Error *error) {
  for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
    if (fcntl(descriptor, F_GETFD) < 0 && open(NULL_DEVICE, O_WRONLY | O_CLOEXEC) < 0)
      return fail(error, "cannot open " NULL_DEVICE ": %s", strerror(errno));
  return true;
}

bool process_had_stdout(void) {
  return fcntl(STDOUT_FILENO, F_GETFD) == 0;
}

static rlim_t limit_of(int resource) {
  struct rlimit limit = {0};
  getrlimit(resource, &limit);
  return limit.rlim_cur;
}

bool process_has_address_limit(void) {
  return limit_of(RLIMIT_AS) != RLIM_INFINITY;
}

// The first thread's stack grows as it is used, so a limit on address space can stop it too. That
// of any other thread is reserved at its start.
bool process_call_with_stack(void *(*function)(void *), void *argument, Error *error) {
  if (limit_of(RLIMIT_STACK) >= USUAL_STACK_BYTES / 2 && !process_has_address_limit()) {
    function(argument);
    return true;
  }
  return thread_call(function, argument, USUAL_STACK_BYTES, error);
}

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

void environment_set_default(const char *name, const char *value) {
  setenv(name, value, false);
}
