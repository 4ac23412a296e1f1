#include "cli/execute.h"

#include <string.h>

#include "cli/bench.h"
#include "cli/help.h"
#include "cli/info.h"
#include "cli/jobs.h"
#include "cli/report.h"
#include "cli/shader_help.h"
#include "os/process.h"

// For a command whose reports are all that it gives.
static bool check_stdout(Error *error) {
  return process_had_stdout() ? true : fail(error, "cannot write to stdout: it is closed");
}

// --bench times its job first, and then writes what was asked for as usual.
static bool run_batch(Engine *engine, Guard *guard, Batch *batch, BatchCheck *check, Error *error) {
  const Command *command = batch->outer;
  const Settings *settings = &command->settings;
  if (!batch_open(batch, error) || !check_batch(batch, check, error))
    return false;
  if (check->jobs == 0)
    print_notices(settings, &(Notice){.text = "the batch has no commands"});
  if (settings->bench && check->uses_stdin)
    return refuse(error, "--bench reads its input many times, so that cannot be stdin");
  if ((check->writes == 0 || settings->explain || command->only_timed) && !check_stdout(error))
    return false;
  FILE *reports = check->uses_stdout && !settings->explain ? stderr : stdout;
  if (settings->bench && !run_bench(engine, command, check->first_plan, reports, error))
    return false;
  if (command->only_timed)
    return true;
  return run_jobs(engine, guard, batch, check, reports, error);
}

bool run_command(Engine *engine, Guard *guard, const Command *command, Rerun *rerun, Error *error) {
  Batch batch = {command, rerun};
  BatchCheck check = {.inputs = rerun ? rerun->inputs : (RasterCache){0}};
  raster_cache_age(&check.inputs);
  const bool done = run_batch(engine, guard, &batch, &check, error);
  if (rerun) {
    rerun->inputs = check.inputs;
    check.inputs = (RasterCache){0};
  }
  check_free(&check);
  batch_close(&batch);
  return done;
}

bool execute(const Command *command, Guard *guard, Error *error) {
  const Settings *settings = &command->settings;
  if ((settings->help || settings->version || settings->info) && !check_stdout(error))
    return false;
  if (settings->help && command->topic && topic_is_recipe(command->topic))
    return print_recipe_help(stdout, command->topic, error);
  if (settings->help && command->topic && strpbrk(command->topic, "./"))
    return print_shader_help(stdout, command->topic, error);
  if (settings->help)
    return print_help(stdout, command->topic, error);
  if (settings->version) {
    puts("gpunoise " VERSION);
    return true;
  }
  Engine *engine = engine_create(guard, error);
  if (!engine)
    return false;
  const bool done = settings->info ? print_info(engine, settings, error)
                                   : run_command(engine, guard, command, NULL, error);
  // A driver may still be starting or compiling, and nobody should wait for that.
  if (!PROCESS_ENDS_AT_ONCE)
    engine_destroy(engine);
  return done;
}
