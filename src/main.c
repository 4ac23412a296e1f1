#include <stdio.h>

#include "cli/report.h"
#include "cli/start.h"
#include "os/process.h"

typedef struct {
  int count;
  char **arguments;
  Guard guard;
  bool done;
  Error error;
} Invocation;

static bool run(int count, char **arguments, Guard *guard, Error *error) {
  Command command = {0};
  Word *words = arena_alloc(&command.arena, (size_t)count, sizeof(Word));
  if (!words)
    return fail_memory(error);
  for (int i = 0; i < count; i++)
    words[i].text = arguments[i];
  const bool done = start_command(words, count, &command, guard, error);
  command_free(&command);
  return done ? flush_stdout(error) : false;
}

static void *invoke(void *argument) {
  Invocation *call = argument;
  call->done = run(call->count, call->arguments, &call->guard, &call->error);
  return NULL;
}

int main(int argc, char **argv) {
  Invocation call = {argc - 1, argv + 1};
  if (process_begin(&call.error)) {
    if (guard_start(&call.guard, &call.error))
      process_call_with_stack(invoke, &call, &call.error);
    guard_stop();
  }
  if (!call.done)
    tell_user("%s", call.error.message);
  fflush(NULL);
  return process_end(call.done ? STATUS_DONE : (int)call.error.status);
}
