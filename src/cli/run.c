#include "cli/run.h"

#include "api/jobs.h"
#include "cli/bench.h"
#include "os/process.h"

bool check_stdout(Error *error) {
  return process_had_stdout() ? true : fail(error, "cannot write to stdout: it is closed");
}

// With --bench, the job is timed first, and then run as usual if it has files to write.
static bool run_checked(Console *console, BatchCheck *check, Error *error) {
  const Command *command = check->batch.outer;
  const Settings *settings = &command->settings;
  if (settings->bench && check->uses_stdin)
    return refuse(error, "--bench reads its input many times, so that cannot be stdin");
  if ((check->writes == 0 || settings->explain || command->only_timed) && !check_stdout(error))
    return false;
  console->reports = check->uses_stdout && !settings->explain ? stderr : stdout;
  if (settings->bench &&
      !run_bench(console->context->engine, command, check->first_plan, console->reports, error))
    return false;
  if (command->only_timed)
    return true;
  console->progress = progress_start(settings->quiet);
  const bool done = run_jobs(check, error);
  progress_clear();
  if (console->report_failed)
    *error = console->error;
  return done && !console->report_failed;
}

bool run_in_console(Console *console, const Command *command, Error *error) {
  BatchCheck check;
  const bool done = check_command(console->context, command, &check, error) &&
                    run_checked(console, &check, error);
  check_free(&check);
  return done;
}
