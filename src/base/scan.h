// Small parsers. Each reads from the start of `*text`, and advances past what it has read.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// A plain decimal number within the range.
bool read_integer(const char **text, int64_t min, int64_t max, int64_t *value);
bool read_real(const char **text, double min, double max, double *value);

// Skips the character `mark` if it is next. A lower-case letter matches either case.
bool read_mark(const char **text, char mark);

// #rgb or #rrggbb, as values from 0 to 1.
bool read_colour(const char **text, float colour[3]);
