// The command's stdout and stderr. A console owns the context, and prints its messages.
#pragma once

#include <stdio.h>

#include "cli/progress.h"
#include "window/mailbox.h"

typedef struct {
  Context *context;
  FILE *reports; // Stdout, unless an image goes there.
  Progress progress;
  bool report_failed;
  Error error;      // Why a report could not be written.
  Mailbox *mailbox; // For --show; else NULL.
} Console;

// Creates a context with access to the whole disk and the process. The console must not move.
bool console_open(Console *console, Error *error);
void console_close(Console *console); // Safe after console_open has failed.

// Whether the current run should be abandoned, because a watched file changed or the window closed.
bool console_is_stale(const Console *console);

// Prints a line to stderr, after the program's name.
PRINTF_LIKE(1) void tell_user(const char *format, ...);

// Like printf, but escapes control characters. Use it for text that comes from the user's files.
PRINTF_LIKE(1) void print_escaped(const char *format, ...);

// Prints the object on one line, and deletes it.
bool print_json(FILE *to, cJSON *object, Error *error);

// Flushes stdout, and fails if any write to it has failed.
bool flush_stdout(Error *error);
