// ASTC of low dynamic range, through Arm's libastcenc, which is loaded on first use. Any thread may
// call these. Pixels are RGBA of 8 bits, in rows without gaps.
#pragma once

#include "base/buffer.h"
#include "base/rect.h"
#include "codec/texture_codec.h"

// Replaces the content of `blocks`.
bool astc_encode(Codec codec, bool srgb, uint8_t *pixels, Size size, Buffer *blocks, Error *error);

bool astc_decode(Codec codec, bool srgb, const uint8_t *blocks, Size size, uint8_t *pixels,
                 Error *error);
