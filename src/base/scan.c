#include "base/scan.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

bool read_integer(const char **text, int64_t min, int64_t max, int64_t *value) {
  if (!isdigit((unsigned char)(*text)[**text == '-' || **text == '+']))
    return false;
  char *end = NULL;
  errno = 0;
  *value = strtoll(*text, &end, 10);
  *text = end;
  return errno == 0 && *value >= min && *value <= max;
}

bool read_real(const char **text, double min, double max, double *value) {
  // strtod alone would also accept spaces, "nan" and hexadecimal, and so misread the size "0x4".
  enum { LONGEST_NUMBER = 63 };
  char digits[LONGEST_NUMBER + 4] = ""; // With room to see that an exponent goes on.
  for (size_t i = 0; i < sizeof digits - 1 && (*text)[i] && strchr("0123456789+-.eE", (*text)[i]);
       i++)
    digits[i] = (*text)[i];
  char *range = strstr(digits, ".."); // In the range 1..2, the first point is not a decimal point.
  if (range)
    *range = 0;
  char *end = NULL;
  *value = strtod(digits, &end);
  if (end - digits > LONGEST_NUMBER)
    return false;
  *text += end - digits;
  return end != digits && *value >= min && *value <= max;
}

bool read_mark(const char **text, char mark) {
  const bool found = tolower((unsigned char)**text) == mark;
  *text += found;
  return found;
}

bool read_colour(const char **text, float colour[3]) {
  if (!read_mark(text, '#'))
    return false;
  const size_t length = strspn(*text, "0123456789abcdefABCDEF"), digits = length / 3;
  if (length != 3 && length != 6)
    return false;
  for (int i = 0; i < 3; i++, *text += digits) {
    const char pair[] = {(*text)[0], (*text)[digits - 1], 0};
    colour[i] = (float)strtol(pair, NULL, 16) / 255;
  }
  return true;
}
