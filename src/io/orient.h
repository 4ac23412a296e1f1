// Rotates and mirrors an image by its EXIF or TIFF orientation, which is from 1 to 8.
#pragma once

#include "io/raster.h"

enum { ORIENTATION_UPRIGHT = 1, ORIENTATION_MIRRORED = 2 };

// Reads the orientation from an EXIF block, which starts with II or MM. The default is upright.
int exif_orientation(Content exif);

// The raster must have one slice. An orientation outside 2..8 leaves it unchanged.
bool raster_turn_upright(Raster *raster, int orientation, Error *error);
