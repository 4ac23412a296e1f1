// Each of these reads from the start of `*text`, and moves past what it has read.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// A plain decimal number within the range.
bool read_integer(const char **text, int64_t min, int64_t max, int64_t *value);
bool read_real(const char **text, double min, double max, double *value);

// That character, in either case.
bool read_mark(const char **text, char mark);

// #rgb or #rrggbb, as values from 0 to 1.
bool read_colour(const char **text, float colour[3]);
