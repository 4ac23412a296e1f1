#include "cli/execute.h"

#include <string.h>

#include "cli/bench.h"
#include "cli/help.h"
#include "cli/info.h"
#include "cli/jobs.h"
#include "cli/shader_help.h"

// --bench times its job first, and then writes what was asked for as usual.
static bool run_command(Engine *engine, Guard *guard, const Command *command, Error *error) {
  Batch batch = {.outer = command};
  Survey survey = {0};
  bool good = batch_open(&batch, error) && survey_batch(&batch, &survey, error);
  if (good && survey.jobs == 0 && !command->settings.quiet)
    fprintf(stderr, "gpunoise: warning: the batch has no commands\n");
  if (good && command->settings.bench && survey.uses_stdin)
    good = refuse(error, "--bench reads its input many times, so that cannot be stdin");
  if (good && command->settings.bench)
    good = run_bench(engine, command, survey.uses_stdout ? stderr : stdout, error);
  good = good && (command->pretend || run_jobs(engine, guard, &batch, &survey, error));
  ledger_free(&survey.files);
  batch_close(&batch);
  return good;
}

bool execute(const Command *command, Guard *guard, Error *error) {
  const Settings *settings = &command->settings;
  if (settings->help && command->topic && strpbrk(command->topic, "./"))
    return print_shader_help(stdout, command->topic, error);
  if (settings->help)
    return print_help(stdout, command->topic, error);
  if (settings->version) {
    puts("gpunoise " VERSION);
    return true;
  }
  Engine *engine = engine_create(guard, error);
  const bool good = engine && (settings->info ? print_info(engine, settings, error)
                                              : run_command(engine, guard, command, error));
  engine_destroy(engine);
  return good;
}
