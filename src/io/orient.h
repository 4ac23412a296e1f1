// Turning an image upright. The orientations are EXIF's and TIFF's, from 1 to 8.
#pragma once

#include "io/raster.h"

enum { ORIENTATION_UPRIGHT = 1, ORIENTATION_MIRRORED = 2 };

// From the body of an EXIF block, which starts with II or MM. Upright if it does not say.
int exif_orientation(Content exif);

// For a raster of one slice. Any number but 2 to 8 leaves it as it is.
bool raster_turn_upright(Raster *raster, int orientation, Error *error);
