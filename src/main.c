#include <stdio.h>

#include "cli/execute.h"
#include "cli/report.h"
#include "os/process.h"

static bool run(int count, char **arguments, Guard *guard, Error *error) {
  Command command = {0};
  Word *words = arena_alloc(&command.arena, (size_t)count, sizeof(Word));
  if (!words)
    return fail_memory(error);
  for (int i = 0; i < count; i++)
    words[i].text = arguments[i];
  bool done = parse_command(words, count, NULL, &command, error);
  if (done)
    done = execute(&command, guard, error);
  command_free(&command);
  return done ? flush_stdout(error) : false;
}

int main(int argc, char **argv) {
  Error error;
  Guard guard;
  bool done = guard_start(&guard, &error);
  if (done)
    done = run(argc - 1, argv + 1, &guard, &error);
  guard_stop(&guard);
  if (!done)
    fprintf(stderr, "gpunoise: %s\n", error.message);
  return process_end(done ? STATUS_DONE : (int)error.status);
}
