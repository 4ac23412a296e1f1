// Chooses which of an EXR's channels to read, and checks that OpenEXR can decode them.
#pragma once

#include <openexr.h>

#include "io/raster.h"

// Sets the raster's `channels` and `format_usage`. stored[i] gets channel i's index in the list.
// `wanted` is NULL, or a name that exr_find_named finds.
bool exr_choose_channels(const exr_attr_chlist_t *list, const char *wanted, Raster *raster,
                         int stored[4], Error *error);

// Some releases of OpenEXRCore decode DWA wrongly, with no error. `version` is the major, minor and
// patch number, and `channel` is one that is to be read.
bool exr_check_dwa(const int version[3], const exr_attr_chlist_entry_t *channel, Error *error);

// Returns the index of a channel in the layer of that name, or of the channel of that name, or -1.
// A name may leave out the outer layers, as "Normal" does for "ViewLayer.Normal".
int exr_find_named(const exr_attr_chlist_t *list, const char *wanted);

// Appends each layer, and each channel that is in none.
void exr_list_layers(const exr_attr_chlist_t *list, Line *names);
