#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/execute.h"

static bool run(const Word *words, int count, Guard *guard, Error *error) {
  Command command = {0};
  const bool good =
      parse_command(words, count, NULL, &command, error) && execute(&command, guard, error);
  command_free(&command);
  return good;
}

static bool flush_reports(Error *error) {
  return (fflush(stdout) == 0 && !ferror(stdout)) ||
         fail(error, "cannot write to stdout: %s", strerror(errno));
}

int main(int argc, char **argv) {
  Error error;
  Guard guard;
  Word *words = calloc((size_t)argc + 1, sizeof(Word));
  for (int i = 1; words && i < argc; i++)
    words[i - 1].text = argv[i];
  const bool good = guard_start(&guard, &error) && (words || fail_memory(&error)) &&
                    run(words, argc - 1, &guard, &error) && flush_reports(&error);
  guard_stop(&guard);
  free(words);
  if (good)
    return STATUS_DONE;
  fprintf(stderr, "gpunoise: %s\n", error.message);
  return (int)error.status;
}
