// Small pieces of text for messages and reports.
#pragma once

#include <stdint.h>

#include "base/error.h"

// A line that is built up in place. What does not fit is dropped. A zeroed one is empty.
typedef struct {
  char text[1024];
} Line;

PRINTF_LIKE(2) void line_add(Line *line, const char *format, ...);

// Adds `item`, after `separator` unless it is the first.
void line_add_item(Line *line, const char *separator, const char *item);

// The fewest digits that read back as the same float.
Line float_text(float value);

// In kB, MB or GB, which are powers of 1024.
Line bytes_text(int64_t bytes);

// Finds the known word that a mistyped one is most likely meant to be.
typedef struct {
  const char *typed;
  const char *best; // NULL while nothing offered is close.
  int distance;
} Guess;

void guess_offer(Guess *guess, const char *known);
