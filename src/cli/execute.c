#include "cli/execute.h"

#include <string.h>

#include "cli/help.h"
#include "cli/info.h"
#include "cli/run.h"
#include "cli/shader_help.h"
#include "cli/show.h"
#include "cli/watch.h"

static bool run_once(Console *console, const Command *command, Error *error) {
  const Settings *settings = &command->settings;
  if ((settings->help || settings->version || settings->info) && !check_stdout(error))
    return false;
  if (settings->help && command->topic && topic_is_recipe(command->storage, command->topic))
    return print_recipe_help(stdout, command->storage, command->topic, error);
  if (settings->help && command->topic && strpbrk(command->topic, "./"))
    return print_shader_help(stdout, command->storage, command->topic, error);
  if (settings->help)
    return print_help(stdout, command->topic, error);
  if (settings->version) {
    printf("gpunoise %s\n", gpunoise_version());
    return true;
  }
  return settings->info ? print_info(console->context->engine, settings, error)
                        : run_command(console, command, error);
}

// Parsing stops at a fault, which may be in a recipe that comes before these settings.
static void find_typed_settings(const Word *words, int count, Settings *settings) {
  for (const Word *word = words; word < words + count; word++) {
    settings->watch |= strcmp(word->text, "--watch") == 0;
    settings->show |= strcmp(word->text, "--show") == 0;
    settings->quiet |= strcmp(word->text, "--quiet") == 0 || strcmp(word->text, "-q") == 0;
  }
}

static bool is_watch(const Settings *settings) {
  return watch_option(settings) && !settings->help && !settings->version && !settings->info;
}

bool execute(Console *console, const Word *words, int count, Error *error) {
  Command command = {.storage = &console->context->storage};
  Settings *settings = &command.settings;
  const bool parsed = parse_command(words, count, NULL, &command, error);
  if (!parsed)
    find_typed_settings(words, count, settings);
  const bool watches = is_watch(settings);
  bool done = false;
  if (watches && (parsed ? watch_check_job(&command, error) : !command.fault_is_literal)) {
    const WatchedCommand watched = {words, count, settings->quiet};
    done = settings->show ? show_run(console, &watched, error)
                          : watch_run(console, &watched, NULL, error);
  } else {
    context_tell_notices(console->context, settings, command.notices); // They may explain an error.
    done = parsed && !watches && run_once(console, &command, error);
  }
  command_free(&command);
  return done && flush_stdout(error);
}
