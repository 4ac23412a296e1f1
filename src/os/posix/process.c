#include "os/process.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "os/path.h"
#include "os/thread.h"

// An inherited descriptor never has the CLOEXEC flag, so the flag identifies these substitutes.
// They are write-only, so reading a closed stdin still fails.
bool process_begin(Error *error) {
  for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
    if (fcntl(descriptor, F_GETFD) < 0 && open(NULL_DEVICE, O_WRONLY | O_CLOEXEC) < 0)
      return fail(error, "cannot open " NULL_DEVICE ": %s", strerror(errno));
  return true;
}

bool process_had_stdout(void) {
  return fcntl(STDOUT_FILENO, F_GETFD) == 0;
}

unsigned process_number(void) {
  return (unsigned)getpid();
}

static rlim_t soft_limit(int resource) {
  struct rlimit limit = {0};
  getrlimit(resource, &limit);
  return limit.rlim_cur;
}

bool process_has_address_limit(void) {
  return soft_limit(RLIMIT_AS) != RLIM_INFINITY;
}

// Libraries start threads with the default stack size, which glibc takes from `ulimit -s`.
static void raise_default_stack(void) {
#ifdef __GLIBC__
  pthread_attr_t attributes;
  size_t bytes = 0;
  if (pthread_getattr_default_np(&attributes) != 0)
    return;
  pthread_attr_getstacksize(&attributes, &bytes);
  pthread_attr_setstacksize(&attributes, bytes > STACK_BYTES ? bytes : STACK_BYTES);
  pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
#endif
}

// The main thread's stack grows on demand, so a limit on address space can overflow it at any time.
// A new thread's stack is reserved when the thread starts.
bool process_call_with_stack(void *(*function)(void *), void *argument, Error *error) {
  if (soft_limit(RLIMIT_STACK) >= USUAL_STACK_BYTES / 2 && !process_has_address_limit()) {
    function(argument);
    return true;
  }
  raise_default_stack();
  return thread_call(function, argument, USUAL_STACK_BYTES, error);
}

bool stream_is_terminal(FILE *stream) {
  return isatty(fileno(stream));
}

int process_end(int status) {
  if (PROCESS_ENDS_AT_ONCE)
    _Exit(status);
  return status;
}

void environment_set_default(const char *name, const char *value) {
  setenv(name, value, false);
}
