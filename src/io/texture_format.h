// The Direct3D and Vulkan format numbers of a texture, and the sizes of its levels.
#pragma once

#include "io/format.h"

typedef struct {
  uint32_t dxgi, vulkan;
  int bytes; // The size of a block, or of a pixel if there is no codec.
} TextureFormat;

TextureFormat texture_format(const Layout *layout);

// The size of one level, including all its slices.
uint64_t texture_level_bytes(const Layout *layout, int level);

Layout layout_of_level(const Layout *layout, int level);
