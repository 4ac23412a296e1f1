// How Direct3D and Vulkan number the samples of a texture, and how many bytes a level has.
#pragma once

#include "io/format.h"

typedef struct {
  uint32_t dxgi, vulkan;
  int bytes; // Of a block, or without a codec of a pixel.
} TextureFormat;

TextureFormat texture_format(const Layout *layout);

// With all its slices.
uint64_t texture_level_bytes(const Layout *layout, int level);

Layout layout_of_level(const Layout *layout, int level);
