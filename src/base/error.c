#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// Formats the message. If it is too long its middle is cut, because the cause is at the end.
static void write_message(Error *error, const char *format, va_list arguments) {
  char whole[8 * sizeof error->message];
  vsnprintf(whole, sizeof whole, format, arguments);
  const size_t length = strlen(whole), half = sizeof error->message / 2 - 4;
  if (length < sizeof error->message)
    memcpy(error->message, whole, length + 1);
  else
    snprintf(error->message, sizeof error->message, "%.*s ... %.*s", (int)half, whole, (int)half,
             whole + length - half);
}

void error_set(Error *error, Status status, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  write_message(error, format, arguments);
  va_end(arguments);
  error->status = status;
}

void error_prefix(Error *error, const char *format, ...) {
  Error context;
  va_list arguments;
  va_start(arguments, format);
  write_message(&context, format, arguments);
  va_end(arguments);
  error_set(error, error->status, "%s: %s", context.message, error->message);
}
