#include "cli/watch.h"

#include "cli/run.h"
#include "os/clock.h"
#include "steps/steps.h"

enum {
  POLL_MS = 20,
  // A save counts as finished when nothing changes for one poll. Some editors briefly remove or
  // empty the file, so a missing or empty file gets this long to come back.
  REAPPEAR_MS = 300,
};

bool watch_check_job(const Command *command, Error *error) {
  bool reads_text = command->expansion.recipe_count > 0 || command->settings.batch;
  for (int i = 0; i < command->job.step_count; i++)
    reads_text |= command->job.steps[i].step == &step_shader;
  if (reads_text)
    return true;
  Plan *plan = plan_dry_run(&command->job, error);
  const bool good = plan ? true : blame_variant(command, error);
  plan_free(plan);
  return good;
}

// ---- One run ----

// An edit may have added any setting to a recipe.
static bool check_settings(const Watch *watch, const Settings *settings, Error *error) {
  if (runs_no_job(settings))
    return refuse(
        error,
        "--help, --list, --version, --info and --identify run no job, so they cannot be watched");
  if (settings->show && !watch->console->mailbox)
    return refuse(error, "--show opens its window when the command starts, so start it again");
  return true;
}

static bool run_once(Watch *watch, Error *error) {
  watch_list_free(&watch->watched);
  Context *context = watch->console->context;
  context->cancelled = false;
  Command command = {.storage = &context->storage};
  bool done = parse_command(watch->words, watch->word_count, NULL, &command, error);
  context_tell_notices(context, &command.settings, command.expansion.notices);
  if (done) {
    watch->quiet = command.settings.quiet;
    done = check_settings(watch, &command.settings, error) &&
           run_in_console(watch->console, &command, error);
  }
  command_free(&command);
  watch_list_end_writes(&watch->watched);
  return done;
}

// `fault` is NULL for a run that succeeded.
static void tell_outcome(const Watch *watch, const Error *fault, double ms) {
  Line status = {0}, outcome = {0};
  if (fault) {
    tell_user("%s", fault->message);
    line_add(&status, "error: %s", fault->message);
  } else {
    line_add(&outcome, "done in %.0f ms; ", ms);
  }
  const int files = watch->watched.count;
  mailbox_set_status(watch->console->mailbox, status.text);
  if (!watch->quiet)
    tell_user("%swatching %d file%s", outcome.text, files, files == 1 ? "" : "s");
}

// ---- The loop ----

// Waits until a watched file has changed and settled. Returns false if the window closes first.
static bool await_save(Watch *watch) {
  while (!console_is_stale(watch->console))
    clock_sleep(POLL_MS);
  WatchList *watched = &watch->watched;
  watch_list_restamp(watched);
  double changed_ms = clock_ms();
  while (!mailbox_is_closed(watch->console->mailbox)) {
    clock_sleep(POLL_MS);
    if (watch_list_restamp(watched))
      changed_ms = clock_ms();
    else if (!watch_list_has_vanished(watched) || clock_ms() - changed_ms >= REAPPEAR_MS)
      return true;
  }
  return false;
}

static bool watch_loop(Watch *watch, Error *error) {
  for (bool is_first = true; is_first || await_save(watch); is_first = false) {
    mailbox_set_status(watch->console->mailbox, "running");
    const double start_ms = clock_ms();
    const bool done = run_once(watch, error);
    const bool has_files = watch->watched.count > 0;
    if (!done && console_is_stale(watch->console))
      continue;
    // A pipe is fatal only in the first run. Later, an edit added it, and another can remove it.
    const bool is_piped = is_first && watch->watched.met_stream;
    if (!done && (!has_files || is_piped))
      return false;
    if (!has_files && !watch->console->mailbox) {
      if (!watch->quiet)
        tell_user("warning: the command reads no file, so there is nothing to watch");
      return true;
    }
    if (!flush_stdout(error)) // Ends the watch if the reader of stdout has gone.
      return false;
    tell_outcome(watch, done ? NULL : error, clock_ms() - start_ms);
  }
  return true;
}

bool watch_run(Watch *watch, Error *error) {
  Storage *storage = &watch->console->context->storage;
  storage->watched = &watch->watched;
  const bool done = watch_loop(watch, error);
  watch_list_free(&watch->watched);
  storage->watched = NULL;
  return done;
}
