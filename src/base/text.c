#include "base/text.h"

#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/rect.h"

void line_add(Line *line, const char *format, ...) {
  const size_t length = strlen(line->text);
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(line->text + length, sizeof line->text - length, format, arguments);
  va_end(arguments);
}

void line_add_item(Line *line, const char *separator, const char *item) {
  line_add(line, "%s%s", line->text[0] ? separator : "", item);
}

Line float_text(float value) {
  Line line = {0};
  // %g drops trailing zeros, so a number that needs fewer than six digits gets fewer.
  for (int digits = 6; digits <= 9; digits++) {
    snprintf(line.text, sizeof line.text, "%.*g", digits, (double)value);
    if ((float)strtod(line.text, NULL) == value)
      break;
  }
  return line;
}

Line bytes_text(int64_t bytes) {
  static const char *const units[] = {"kB", "MB", "GB"};
  double amount = (double)bytes / 1024;
  int unit = 0;
  for (; amount >= 1000 && unit < COUNT(units) - 1; unit++)
    amount /= 1024;
  Line line = {0};
  line_add(&line, "%.*f %s", amount < 10 ? 1 : 0, amount, units[unit]);
  return line;
}

enum { LONGEST_GUESS = 40 };

// Levenshtein's distance, ignoring case.
static int edit_distance(const char *a, const char *b) {
  const int length = (int)strlen(b);
  int row[LONGEST_GUESS + 1] = {0};
  for (int j = 0; j <= length; j++)
    row[j] = j;
  for (; *a; a++) {
    int diagonal = row[0]++;
    for (int j = 1; j <= length; j++) {
      const int changed =
          diagonal + (tolower((unsigned char)*a) != tolower((unsigned char)b[j - 1]));
      diagonal = row[j];
      row[j] = (int)smaller(changed, smaller(row[j], row[j - 1]) + 1);
    }
  }
  return row[length];
}

void guess_offer(Guess *guess, const char *known) {
  const size_t length = strlen(guess->typed);
  if (length > LONGEST_GUESS || strlen(known) > LONGEST_GUESS)
    return;
  const bool abbreviated = length >= 3 && strncmp(guess->typed, known, length) == 0;
  const int distance = abbreviated ? 1 : edit_distance(guess->typed, known);
  if (distance <= (length > 3 ? 2 : 1) && (!guess->best || distance < guess->distance)) {
    guess->best = known;
    guess->distance = distance;
  }
}

// An error message quotes up to twice this many bytes on each side of the error.
enum { SHOWN_BYTES = 36 };

static bool is_inside_character(const char *at) {
  return (*at & 0xC0) == 0x80;
}

bool show_fault(const char *text, const char *fault, Error *error) {
  const char *start = fault - text > 2 * SHOWN_BYTES ? fault - SHOWN_BYTES : text;
  const char *end = fault + strnlen(fault, 2 * SHOWN_BYTES);
  while (start > text && is_inside_character(start))
    start--;
  while (end > fault && is_inside_character(end))
    end--;
  Line shown = {0}, caret = {0};
  for (const char *at = start; at < end; at++) {
    line_add(&shown, "%c", iscntrl((unsigned char)*at) ? ' ' : *at);
    line_add(&caret, "%s", at < fault && !is_inside_character(at) ? " " : "");
  }
  return refuse(error, "%s\n    %s%s%s\n    %s%s^", error->message, start > text ? "..." : "",
                shown.text, *end ? "..." : "", start > text ? "   " : "", caret.text);
}
