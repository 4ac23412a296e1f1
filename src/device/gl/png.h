// Does most of the work of a PNG's encoder on the device. Samples go to a buffer there, are
// filtered into another, and are deflated from that into mapped memory.
#pragma once

#include "device/device.h"
#include "device/gl/readback.h"

// Makes room for a band's samples. A kernel may stream to the buffer. NULL on failure.
Readback *gl_begin_staging(Gl *gl, size_t bytes, Error *error);

// Copies rows of 8-bit or 16-bit samples into the staging buffer.
bool gl_stage_samples(Gl *gl, TileRows rows, Error *error);

// Encodes the staged samples of the band's coded targets, whose rows have at least 4 bytes. Each
// result goes to its samples' offset in the band's Readback; shaders/files/lib/png.glsl describes
// it. Call this between gl_begin_readback and gl_end_readback.
bool gl_encode_png(Gl *gl, const BandRead *band, Error *error);
