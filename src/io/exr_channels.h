// Which of an EXR's channels make the image, and whether the library can decode them.
#pragma once

#include <openexr.h>

#include "io/raster.h"

// Sets the raster's channels and its format's usage, and which of the list each channel is.
bool exr_choose_channels(const exr_attr_chlist_t *list, Raster *raster, int stored[4],
                         Error *error);

// Some releases of OpenEXRCore decode DWA wrongly, with no error. `version` is the major, minor and
// patch number, and `channel` is one that is to be read.
bool exr_check_dwa(const int version[3], const exr_attr_chlist_entry_t *channel, Error *error);
