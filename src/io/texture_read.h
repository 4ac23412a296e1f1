// What the readers of DDS and KTX2 share: they turn one level of a texture into a raster.
#pragma once

#include "io/raster.h"
#include "io/texture_format.h"

// Checks the size that a header gives, and sets it in the layout, whose `layering` must be set. A
// count of 0 slices or levels stands for 1.
bool texture_set_shape(Layout *layout, Size size, uint64_t slices, uint32_t levels, ReadHint hint,
                       Error *error);

// Allocates the raster of the hint's level. Call this once the file is known to hold that level.
bool texture_begin_raster(TextureFormat format, const Layout *layout, ReadHint hint, Raster *raster,
                          Error *error);

// `bytes` must hold texture_slice_bytes.
bool texture_decode_slice(TextureFormat format, const uint8_t *bytes, int64_t slice, Raster *raster,
                          Error *error);

// GPUs have few formats without alpha, so this drops an alpha that is 1 everywhere.
void texture_end_raster(Raster *raster);
