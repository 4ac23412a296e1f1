// Converts other colour spaces to sRGB with lcms2, which is loaded only when a file needs it.
#pragma once

#include "io/raster.h"

// Converts a colour raster from its file's colour space to sRGB, or to linear light if its samples
// are floats. If the samples are already linear, only the raster's usage changes.
bool profile_apply(Raster *raster, Error *error);
