// The gpunoise command: parses the arguments, and runs them once or as a watch.
#include <stdlib.h>
#include <string.h>

#include "cli/help.h"
#include "cli/identify.h"
#include "cli/info.h"
#include "cli/recipe_help.h"
#include "cli/run.h"
#include "cli/watch.h"
#include "os/process.h"
#include "os/signals.h"

static bool run_once(Console *console, const Command *command, Error *error) {
  const Settings *settings = &command->settings;
  console->context->runs_once = true;
  if (runs_no_job(settings) && !check_stdout(error))
    return false;
  if (settings->help)
    return print_help(command->storage, command->topic, settings->json, error);
  if (settings->list)
    return print_library(command->topic, settings->json, error);
  if (settings->version) {
    printf("gpunoise %s\n", gpunoise_version());
    return true;
  }
  if (settings->identify)
    return print_identities(command, error);
  return settings->info ? print_info(console->context->engine, settings, error)
                        : run_in_console(console, command, error);
}

// Parsing stops at the first error, which may be in a recipe that comes before --watch, --show or
// --quiet. This finds those settings anyway.
static void find_typed_settings(const Word *words, int count, Settings *settings) {
  for (const Word *word = words; word < words + count; word++) {
    settings->watch |= strcmp(word->text, "--watch") == 0;
    settings->show |= strcmp(word->text, "--show") == 0;
    settings->quiet |= strcmp(word->text, "--quiet") == 0 || strcmp(word->text, "-q") == 0;
  }
}

// The typed words start at words[1]. A watch puts its own option into words[0], so that the option
// still holds when an edit removes it from a recipe.
static bool run_words(Console *console, Word *words, int count, Error *error) {
  Command command = {.storage = &console->context->storage};
  Settings *settings = &command.settings;
  const bool parsed = parse_command(words + 1, count, NULL, &command, error);
  if (!parsed)
    find_typed_settings(words + 1, count, settings);
  const bool watches = watch_option(settings) && !runs_no_job(settings);
  bool done = false;
  if (watches && (parsed ? watch_check_job(&command, error) : !command.fault_is_literal)) {
    words[0].text = watch_option(settings);
    Watch watch = {console, words, count + 1, settings->quiet};
    done = settings->show ? show_run(&watch, error) : watch_run(&watch, error);
  } else {
    // Even after an error, which they may explain.
    context_tell_notices(console->context, settings, command.expansion.notices);
    done = parsed && !watches && run_once(console, &command, error);
  }
  command_free(&command);
  return done && flush_stdout(error);
}

static bool run_arguments(char *const *arguments, int count, Error *error) {
  Word *words = calloc((size_t)count + 1, sizeof(Word));
  if (!words)
    return fail_memory(error);
  for (int i = 0; i < count; i++)
    words[i + 1].text = arguments[i];
  Console console;
  const bool done = console_open(&console, error) && run_words(&console, words, count, error);
  console_close(&console);
  free(words);
  return done;
}

typedef struct {
  int count;
  char **arguments;
  bool done;
  Error error;
} Invocation;

static void *invoke(void *argument) {
  Invocation *call = argument;
  call->done = run_arguments(call->arguments, call->count, &call->error);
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
