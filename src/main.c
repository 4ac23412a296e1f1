#include "cli/execute.h"
#include "os/process.h"
#include "os/signals.h"

typedef struct {
  int count;
  char **arguments;
  bool done;
  Error error;
} Invocation;

static void *invoke(void *argument) {
  Invocation *call = argument;
  call->done = execute(call->arguments, call->count, &call->error);
  return NULL;
}

int main(int argc, char **argv) {
  // WebGL starts variables at zero, and many shaders rely on it. The first line makes Mesa do the
  // same, and the second keeps it from announcing that.
  environment_set_default("glsl_zero_init", "true");
  environment_set_default("MESA_DEBUG", "silent");
  Invocation call = {argc - 1, argv + 1};
  if (process_begin(&call.error)) {
    if (signals_start(progress_end, &call.error))
      process_call_with_stack(invoke, &call, &call.error);
    signals_stop();
  }
  if (!call.done)
    tell_user("%s", call.error.message);
  fflush(NULL);
  return process_end(call.done ? STATUS_DONE : (int)call.error.status);
}
