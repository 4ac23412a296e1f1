// Small pieces of text for messages and reports.
#pragma once

#include <ctype.h>
#include <stdint.h>

#include "base/error.h"

static inline bool is_word_part(char letter) {
  return isalnum((unsigned char)letter) || letter == '_';
}

// A macro's value as a string literal.
#define AS_TEXT(macro) QUOTED(macro)
#define QUOTED(text) #text

// A fixed-size string builder, which truncates what does not fit. A zeroed Line is empty.
typedef struct {
  char text[1024];
} Line;

PRINTF_LIKE(2) void line_add(Line *line, const char *format, ...);

// Adds `item`, after `separator` unless it is the first.
void line_add_item(Line *line, const char *separator, const char *item);

// Formats the value with the fewest digits that parse back to the same float.
Line float_text(float value);

// Formats a size in kB, MB or GB, which are powers of 1024.
Line bytes_text(int64_t bytes);

// Appends the text around `fault` to the error's message, with a caret under it. Returns false.
bool show_fault(const char *text, const char *fault, Error *error);

// Finds a "did you mean" suggestion. Set `typed`, and call guess_offer with each known word.
typedef struct {
  const char *typed;
  const char *best; // NULL while nothing offered is close.
  int distance;
} Guess;

void guess_offer(Guess *guess, const char *known);
