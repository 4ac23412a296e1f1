// Changes an image's usage, by converting between sRGB and linear light or by relabelling it.
#pragma once

#include "plan/image.h"

// Converts between sRGB colour and linear light. Does nothing if either usage is anything else.
void convert_light(Graph *graph, Image *image, Usage wanted);

// Sets the image's usage without changing its values. `reason` becomes Meaning.reason. Grey normals
// are refused, except in a dry run, where every input is a grey placeholder.
bool declare_usage(Image *image, Usage usage, const char *reason, bool dry_run, Error *error);
