#include "cli/typed_fault.h"

#include <string.h>

#include "lang/option.h"
#include "steps/steps.h"

// Sweeps go as well, since recipes may use them. --show stands in for the recipes' outputs.
static int words_without_recipes(const Script *script, Word *kept) {
  int count = 0;
  kept[count++] = (Word){"--show"};
  bool is_dropped = false;
  for (const Word *word = script->words; word < script->words + script->word_count; word++) {
    if (word_is_option(word->text))
      is_dropped = word_is_called(word->text, "recipe") || word_is_called(word->text, "sweep");
    if (!is_dropped)
      kept[count++] = *word;
  }
  return count;
}

bool fault_is_typed(const Command *command, const Error *fault) {
  if (!command->script)
    return true;
  Command alone = {.storage = command->storage};
  Word *words = arena_alloc(&alone.arena, (size_t)command->script->word_count + 1, sizeof(Word));
  Error error;
  const bool is_typed =
      words &&
      !parse_command(words, words_without_recipes(command->script, words), NULL, &alone, &error) &&
      strcmp(error.message, fault->message) == 0;
  command_free(&alone);
  return is_typed;
}

static bool reads_text(const Command *command) {
  for (int i = 0; i < command->job.step_count; i++)
    if (command->job.steps[i].step == &step_shader)
      return true;
  return command->recipe_count > 0 || command->settings.batch;
}

bool check_typed_job(const Command *command, Error *error) {
  if (reads_text(command))
    return true;
  Plan *plan = plan_dry_run(&command->job, error);
  const bool good = plan ? true : blame_variant(command, error);
  plan_free(plan);
  return good;
}
