#include "cli/execute.h"

#include <stdlib.h>
#include <string.h>

#include "cli/help.h"
#include "cli/info.h"
#include "cli/run.h"
#include "cli/watch.h"

static bool run_once(Console *console, const Command *command, Error *error) {
  const Settings *settings = &command->settings;
  if ((settings->help || settings->version || settings->info) && !check_stdout(error))
    return false;
  if (settings->help)
    return print_help(command->storage, command->topic, error);
  if (settings->version) {
    printf("gpunoise %s\n", gpunoise_version());
    return true;
  }
  return settings->info ? print_info(console->context->engine, settings, error)
                        : run_command(console->context, command, run_in_console, error);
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
  const bool watches =
      watch_option(settings) && !settings->help && !settings->version && !settings->info;
  bool done = false;
  if (watches && (parsed ? watch_check_job(&command, error) : !command.fault_is_literal)) {
    words[0].text = watch_option(settings);
    Watch watch = {console, words, count + 1, settings->quiet};
    done = settings->show ? show_run(&watch, error) : watch_run(&watch, error);
  } else {
    // Even after an error, which they may explain.
    context_tell_notices(console->context, settings, command.notices);
    done = parsed && !watches && run_once(console, &command, error);
  }
  command_free(&command);
  return done && flush_stdout(error);
}

bool execute(char *const *arguments, int count, Error *error) {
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
