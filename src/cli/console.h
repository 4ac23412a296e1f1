// The command's stdout and stderr: what a context tells is printed here.
#pragma once

#include <stdio.h>

#include "cli/progress.h"
#include "window/mailbox.h"

typedef struct {
  Context *context;
  FILE *reports; // Stdout, unless an image goes there.
  Progress progress;
  bool has_lost_report;
  Error error;      // Why it has.
  Mailbox *mailbox; // For --show; else NULL.
} Console;

// Makes the context, which may use the whole disk and the process. The console must not move.
bool console_open(Console *console, Error *error);
void console_close(Console *console); // Safe after a failed start.

// Whether a watched file has changed or the window has closed, so that the current run is useless.
bool console_is_stale(const Console *console);

// Prints a line to stderr, after the program's name.
PRINTF_LIKE(1) void tell_user(const char *format, ...);

// As fprintf, for text that holds a user's words: control characters are escaped.
PRINTF_LIKE(1) void print_escaped(const char *format, ...);

// Prints the object on one line, and deletes it.
bool print_json(FILE *to, cJSON *object, Error *error);

// Fails if anything that was printed there has been lost.
bool flush_stdout(Error *error);
