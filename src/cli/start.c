#include "cli/start.h"

#include <string.h>

#include "cli/execute.h"
#include "cli/show.h"
#include "cli/typed_fault.h"
#include "cli/watch.h"

// Parsing stops at a fault, which may be in a recipe that comes before these.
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

bool start_command(const Word *words, int count, Command *command, Guard *guard, Error *error) {
  Settings *settings = &command->settings;
  const bool parsed = parse_command(words, count, NULL, command, error);
  if (!parsed)
    find_typed_settings(words, count, settings);
  const bool watches = is_watch(settings);
  if (watches && (parsed ? check_typed_job(command, error) : !fault_is_typed(command, error)))
    return settings->show ? show_run(command, guard, error)
                          : watch_run(command, guard, NULL, error);
  print_notices(settings, command->notices); // They may explain an error.
  return parsed && !watches && execute(command, guard, error);
}
