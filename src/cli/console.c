#include "cli/console.h"

#include <stdarg.h>

#include "base/utf8.h"
#include "os/process.h"
#include "os/signals.h"

// Uses a single write, so that the line is not interleaved with others in a parallel build.
static void print_formatted(FILE *to, const char *before, const char *after, const char *format,
                            va_list arguments) {
  char plain[2 * LONGEST_PATH], escaped[2 * sizeof plain], line[sizeof escaped + 16];
  vsnprintf(plain, sizeof plain, format, arguments);
  escape_controls(plain, escaped, sizeof escaped);
  snprintf(line, sizeof line, "%s%s%s", before, escaped, after);
  fputs(line, to);
}

void tell_user(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  print_formatted(stderr, "gpunoise: ", "\n", format, arguments);
  va_end(arguments);
  fflush(stderr);
}

void print_escaped(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  print_formatted(stdout, "", "", format, arguments);
  va_end(arguments);
}

bool print_json(FILE *to, cJSON *object, Error *error) {
  Text line = {0};
  json_add_line(&line, object);
  if (!line.failed)
    fputs(text_string(&line), to);
  fflush(to);
  buffer_free(&line.buffer);
  return line.failed ? fail_memory(error) : true;
}

bool flush_stdout(Error *error) {
  if (fflush(stdout) != 0 || ferror(stdout))
    return fail(error, "cannot write to stdout: %s", system_message());
  return true;
}

// ---- The context ----

static void on_message(void *user, gpunoise_message kind, const char *text) {
  Console *console = user;
  progress_clear();
  if (kind != GPUNOISE_REPORT) {
    tell_user("%s%s", kind == GPUNOISE_WARNING ? "warning: " : "", text);
    return;
  }
  fputs(text, console->reports);
  if (console->report_failed || flush_stdout(&console->error))
    return;
  console->report_failed = true;
  gpunoise_cancel(console->context);
}

bool console_is_stale(const Console *console) {
  WatchList *watched = console->context->storage.watched;
  return (watched && watch_list_has_changed(watched)) || mailbox_is_closed(console->mailbox);
}

static int on_progress(void *user, double fraction) {
  Console *console = user;
  progress_show(&console->progress, fraction);
  return console_is_stale(console);
}

bool console_open(Console *console, Error *error) {
  const gpunoise_options options = {
      .progress = on_progress, .message = on_message, .user = console, .allow_glfw = true};
  *console = (Console){gpunoise_create(&options), stdout};
  if (!console->context)
    return fail_memory(error);
  console->context->storage.has_whole_disk = true;
  engine_call_before_driver(console->context->engine, signals_catch_crashes);
  return true;
}

// Destroying the context could wait for a driver that is still starting or compiling, so it is
// skipped when the process is about to exit at once.
void console_close(Console *console) {
  if (!PROCESS_ENDS_AT_ONCE)
    gpunoise_destroy(console->context);
  console->context = NULL;
}
