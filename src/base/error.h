// Errors are returned to the caller as values. Only src/cli prints them, and only main exits.
#pragma once

#include <stdbool.h>

// The build defines PRINTF_DIALECT as the compiler's name for the formats of C11.
#define PRINTF_LIKE(format_index)                                                                  \
  __attribute__((format(PRINTF_DIALECT, format_index, (format_index) + 1)))

// The values are the program's exit statuses.
typedef enum { STATUS_DONE = 0, STATUS_FAILED = 1, STATUS_USAGE = 2 } Status;

typedef struct {
  Status status;
  char message[2048]; // Names the cause, with no program name and no final newline.
} Error;

PRINTF_LIKE(3) void error_set(Error *error, Status status, const char *format, ...);

// Puts "CONTEXT: " before the message.
PRINTF_LIKE(2) void error_prefix(Error *error, const char *format, ...);

// Each macro evaluates to false, so that a function can end with `return fail(error, ...)`. Use
// `fail` when work goes wrong, `refuse` for an invalid command, and `blame` to add context.
#define fail(error, ...) (error_set(error, STATUS_FAILED, __VA_ARGS__), false)
#define refuse(error, ...) (error_set(error, STATUS_USAGE, __VA_ARGS__), false)
#define fail_memory(error) fail(error, "out of memory")
#define blame(error, ...) (error_prefix(error, __VA_ARGS__), false)
