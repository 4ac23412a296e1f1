// The block compression formats of textures.
#pragma once

#include <stdbool.h>

typedef enum {
  CODEC_NONE,
  CODEC_BC1,
  CODEC_BC3,
  CODEC_BC4,
  CODEC_BC5,
  CODEC_BC6H,
  CODEC_BC7,
  CODEC_ASTC_4X4,
  CODEC_ASTC_6X6,
  CODEC_ASTC_8X8,
  CODEC_BC2, // Read, but never written.
} Codec;

// Those that can be written.
#define CODEC_NAMES                                                                                \
  "none", "bc1", "bc3", "bc4", "bc5", "bc6h", "bc7", "astc4x4", "astc6x6", "astc8x8"
extern const char *const codec_names[];

enum { BLOCK_SIDE = 4, BLOCK_TEXELS = BLOCK_SIDE * BLOCK_SIDE }; // Of all but ASTC.

static inline bool codec_is_astc(Codec codec) {
  return codec >= CODEC_ASTC_4X4 && codec <= CODEC_ASTC_8X8;
}

// Whether a kernel encodes it, on any device. ASTC is encoded by a library, on the CPU.
static inline bool codec_has_kernel(Codec codec) {
  return codec != CODEC_NONE && !codec_is_astc(codec);
}

static inline bool codec_has_srgb(Codec codec) {
  return codec != CODEC_BC4 && codec != CODEC_BC5 && codec != CODEC_BC6H;
}

// The side of a block, in pixels.
static inline int codec_side(Codec codec) {
  return codec == CODEC_NONE    ? 1
         : codec_is_astc(codec) ? 4 + 2 * (int)(codec - CODEC_ASTC_4X4)
                                : BLOCK_SIDE;
}
