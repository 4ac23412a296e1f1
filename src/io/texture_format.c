#include "io/texture_format.h"

// The numbers are the DXGI_FORMAT and VkFormat values of the formats named beside them.
static TextureFormat linear_format(const Layout *layout) {
  static const TextureFormat blocks[] = {[CODEC_BC1] = {71, 131, 8},   // BC1_RGB_UNORM
                                         [CODEC_BC4] = {80, 139, 8},   // BC4_UNORM
                                         [CODEC_BC5] = {83, 141, 16},  // BC5_UNORM
                                         [CODEC_BC7] = {98, 145, 16}}; // BC7_UNORM
  static const TextureFormat bc1_with_alpha = {71, 133, 8};            // BC1_RGBA_UNORM
  static const TextureFormat grey[] = {{61, 9, 1},                     // R8_UNORM
                                       {56, 70, 2},                    // R16_UNORM
                                       {41, 100, 4}};                  // R32_SFLOAT
  static const TextureFormat rgba[] = {{28, 37, 4},                    // R8G8B8A8_UNORM
                                       {11, 91, 8},                    // R16G16B16A16_UNORM
                                       {2, 109, 16}};                  // R32G32B32A32_SFLOAT
  if (layout->codec == CODEC_NONE)
    return (layout->channels == 1 ? grey : rgba)[layout->depth / 16];
  return layout->codec == CODEC_BC1 && layout->channels == 4 ? bc1_with_alpha
                                                             : blocks[layout->codec];
}

// An sRGB format's number is one more than its linear twin's, or six more for Vulkan's uncompressed
// formats.
TextureFormat texture_format(const Layout *layout) {
  TextureFormat format = linear_format(layout);
  if (layout->srgb) {
    format.dxgi += 1;
    format.vulkan += layout->codec == CODEC_NONE ? 6 : 1;
  }
  return format;
}

Layout layout_of_level(const Layout *layout, int level) {
  Layout own = *layout;
  own.slices = larger(layout->slices >> level, 1);
  own.width = larger(layout->width >> level, 1);
  own.height = larger(layout_slice_size(layout).height >> level, 1) * own.slices;
  return own;
}

uint64_t texture_level_bytes(const Layout *layout, int level) {
  const Layout own = layout_of_level(layout, level);
  const Size size = layout_slice_size(&own);
  const int64_t side = layout->codec == CODEC_NONE ? 1 : BLOCK_SIDE;
  return (uint64_t)(divide_up(size.width, side) * divide_up(size.height, side) * own.slices *
                    texture_format(layout).bytes);
}
