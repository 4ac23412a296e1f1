// Textures' pixel formats, with their numbers in Direct3D and Vulkan, and the sizes of levels.
#pragma once

#include "io/format.h"

typedef enum {
  STORED_UNSIGNED, // Integers that stand for 0..1, or the blocks of a codec.
  STORED_SIGNED,   // Only blocks.
  STORED_FLOAT,
  STORED_MASKED,  // Integers in the bit fields that `masks` gives.
  STORED_RGB9E5,  // Three mantissas with one exponent.
  STORED_RG11B10, // Three small floats.
} Storing;

typedef struct {
  uint32_t dxgi[2], vulkan[2]; // Without sRGB, and with it. 0 if there is no such format.
  Codec codec;
  int channels;
  int bytes; // Of a block, or of a pixel if there is no codec. 0 for an unknown format.
  Storing storing;
  uint32_t masks[4];
} TextureFormat;

// The format in which a texture is written.
TextureFormat texture_format(const Layout *layout);

// Finds a format by its DXGI_FORMAT or its VkFormat.
TextureFormat texture_format_numbered(bool is_vulkan, uint32_t number, bool *is_srgb);

// What a texture of several channels holds, if it is not sRGB, and neither its tag, its name nor
// its pixels say more. The oldest DDS cannot be marked sRGB, while every KTX2 can.
Usage texture_usual_usage(TextureFormat format, bool is_dds);

Layout layout_of_level(const Layout *layout, int level);

// The number of levels down to one pixel.
int layout_most_levels(const Layout *layout);

uint64_t texture_slice_bytes(TextureFormat format, const Layout *layout, int level);
uint64_t texture_level_bytes(TextureFormat format, const Layout *layout, int level);
