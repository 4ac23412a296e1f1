// Changing what an image holds: between sRGB and linear light, and by declaration.
#pragma once

#include "plan/image.h"

// Converts colour or linear light to the other, if `wanted` is that. Any other image stays as it
// is.
void convert_light(Graph *graph, Image *image, Usage wanted);

// Says what the image's values are, and changes none of them. `reason` is as a Meaning's. Normals
// cannot be grey, but the inputs of a dry run are.
bool declare_usage(Image *image, Usage usage, const char *reason, bool dry_run, Error *error);
