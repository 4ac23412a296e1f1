// From an image to the values that its file holds, and to the tag that lets it be read back as
// itself.
#pragma once

#include "plan/step.h"

// Each takes an output whose encoding is settled, and changes its image.

// Applies usage=, y= and alpha=, and settles whether the file is premultiplied.
bool apply_usage_keys(Plan *plan, UsageKeys keys, Output *output, Error *error);

// For a file of integers: stretches measurements to 0..1, and warns of other values that are
// clamped.
void fit_range(Plan *plan, Output *output);

// Gives it that usage, converting light, and drops the channels that the file has no place for.
void fit_format(Graph *graph, Usage usage, Output *output);

// Call this last.
void add_tag(Graph *graph, Output *output);
