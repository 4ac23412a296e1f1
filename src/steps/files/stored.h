// Converts an output's image to the values that its file stores, and chooses the tag that lets the
// file be read back with the same usage.
#pragma once

#include "plan/step.h"

// The output's name with 0 in each placeholder, since a number does not affect what a name
// suggests.
const char *sample_name(Graph *graph, const Output *output);

// The other functions modify the output, whose format must be chosen already.

// Applies usage=, y= and alpha=, and decides whether the file is premultiplied.
bool apply_usage_keys(Plan *plan, UsageKeys keys, Output *output, Error *error);

// If the file stores integers, stretches measurements to 0..1. For other inputs that exceed that
// range, it warns that they are clamped.
void fit_range(Plan *plan, Output *output);

// Converts the image to `usage`, between sRGB and linear light if needed, and drops the channels
// that the format cannot store.
void fit_format(Graph *graph, Usage usage, Output *output);

// Sets the output's tag, if the file needs one. Call this after the functions above.
void add_tag(Graph *graph, Output *output);
