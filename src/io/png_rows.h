// Decodes the rows of an ordinary PNG about three times as fast as libpng and zlib do.
#pragma once

#include "io/raster.h"

// For a file that is not interlaced, and whose samples are those of the allocated raster. `chunks`
// starts after the signature. Returns false if anything is unusual or wrong, and libpng must then
// read the rows, or say why it cannot.
bool png_decode_rows(Content chunks, Raster *raster);
