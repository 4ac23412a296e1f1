// Colours in other spaces than sRGB, through lcms2. It is loaded only for a file that needs it.
#pragma once

#include "io/raster.h"

// Converts a raster of light from its own colour space to sRGB, or to linear light if its samples
// are floats. One that holds linear light already keeps its samples, and changes its usage.
bool profile_apply(Raster *raster, Error *error);
