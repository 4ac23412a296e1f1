// The layout of a DirectDraw Surface file. The levels follow the header, largest first. An array or
// a cube has all the levels of one slice before those of the next.
#pragma once

#include "io/texture_format.h"

enum {
  // Header flags, which say which fields are valid.
  HAS_BASICS = 0x1007, // Caps, height, width and pixel format.
  HAS_PITCH = 0x8,
  HAS_LEVELS = 0x20000,
  HAS_LINEAR_SIZE = 0x80000,
  HAS_DEPTH = 0x800000,
  // Pixel format flags.
  PIXELS_ALPHA = 0x1,
  PIXELS_ONLY_ALPHA = 0x2,
  PIXELS_FOUR_CC = 0x4,
  PIXELS_RGB = 0x40,
  PIXELS_LUMINANCE = 0x20000,
  // Capability flags.
  IS_COMPLEX = 0x8,
  IS_TEXTURE = 0x1000,
  IS_MIPMAP = 0x400000,
  IS_CUBE = 0x200,
  HAS_ALL_FACES = 0xFC00,
  IS_VOLUME = 0x200000,
  // Values in the DX10 header.
  TEXTURE_2D = 3,
  TEXTURE_3D = 4,
  DX10_IS_CUBE = 0x4,
  ALPHA_IS_PREMULTIPLIED = 2,
  ALPHA_IS_CUSTOM = 4,
};

typedef struct {
  uint32_t size, flags;
  char four_cc[4];
  uint32_t bits, masks[4];
} PixelFormat;

enum { BOTTOM_ROW_FIRST = 0x50494C46 }; // "FLIP"

typedef struct {
  char magic[4];
  uint32_t size, flags, height, width, pitch_or_size, depth, levels;
  char comment[44]; // Reserved by the format, and used by many writers to sign their files.
  PixelFormat pixels;
  uint32_t caps[4];
  uint32_t row_order; // Reserved too. gpunoise puts BOTTOM_ROW_FIRST here.
} Header;

typedef struct {
  uint32_t format, dimension, flags, array_size, alpha_mode;
} Dx10Header;

// Where a slice of a level starts, from the end of the headers.
static inline uint64_t dds_offset(TextureFormat format, const Layout *layout, int level,
                                  int64_t slice) {
  const bool is_volume = layout->layering == LAYERS_VOLUME;
  uint64_t before = 0, all = 0;
  for (int i = 0; i < layout->levels; i++) {
    all +=
        is_volume ? texture_level_bytes(format, layout, i) : texture_slice_bytes(format, layout, i);
    before = i < level ? all : before;
  }
  return before + (uint64_t)slice * (is_volume ? texture_slice_bytes(format, layout, level) : all);
}
