#include "io/texture_format.h"

static const TextureFormat texture_formats[] = {
    {{71, 72}, {131, 132}, CODEC_BC1, 3, 8},
    {{71, 72}, {133, 134}, CODEC_BC1, 4, 8},
    {{74, 75}, {135, 136}, CODEC_BC2, 4, 16},
    {{77, 78}, {137, 138}, CODEC_BC3, 4, 16},
    {{80}, {139}, CODEC_BC4, 1, 8},
    {{81}, {140}, CODEC_BC4, 1, 8, STORED_SIGNED},
    {{83}, {141}, CODEC_BC5, 2, 16},
    {{84}, {142}, CODEC_BC5, 2, 16, STORED_SIGNED},
    {{95}, {143}, CODEC_BC6H, 3, 16},
    {{96}, {144}, CODEC_BC6H, 3, 16, STORED_SIGNED},
    {{98, 99}, {145, 146}, CODEC_BC7, 4, 16},
    {{0}, {157, 158}, CODEC_ASTC_4X4, 4, 16},
    {{0}, {165, 166}, CODEC_ASTC_6X6, 4, 16},
    {{0}, {171, 172}, CODEC_ASTC_8X8, 4, 16},

    {{61}, {9, 15}, CODEC_NONE, 1, 1},
    {{49}, {16, 22}, CODEC_NONE, 2, 2},
    {{0}, {23, 29}, CODEC_NONE, 3, 3},
    {{28, 29}, {37, 43}, CODEC_NONE, 4, 4},
    {{56}, {70}, CODEC_NONE, 1, 2},
    {{35}, {77}, CODEC_NONE, 2, 4},
    {{0}, {84}, CODEC_NONE, 3, 6},
    {{11}, {91}, CODEC_NONE, 4, 8},
    {{54}, {76}, CODEC_NONE, 1, 2, STORED_FLOAT},
    {{34}, {83}, CODEC_NONE, 2, 4, STORED_FLOAT},
    {{0}, {90}, CODEC_NONE, 3, 6, STORED_FLOAT},
    {{10}, {97}, CODEC_NONE, 4, 8, STORED_FLOAT},
    {{41}, {100}, CODEC_NONE, 1, 4, STORED_FLOAT},
    {{16}, {103}, CODEC_NONE, 2, 8, STORED_FLOAT},
    {{6}, {106}, CODEC_NONE, 3, 12, STORED_FLOAT},
    {{2}, {109}, CODEC_NONE, 4, 16, STORED_FLOAT},

    {{26}, {122}, CODEC_NONE, 3, 4, STORED_RG11B10},
    {{67}, {123}, CODEC_NONE, 3, 4, STORED_RGB9E5},
    {{85}, {4}, CODEC_NONE, 3, 2, STORED_MASKED, {0xF800, 0x7E0, 0x1F}},
    {{86}, {8}, CODEC_NONE, 4, 2, STORED_MASKED, {0x7C00, 0x3E0, 0x1F, 0x8000}},
    {{0}, {30, 36}, CODEC_NONE, 3, 3, STORED_MASKED, {0xFF0000, 0xFF00, 0xFF}},
    {{88, 93}, {0}, CODEC_NONE, 3, 4, STORED_MASKED, {0xFF0000, 0xFF00, 0xFF}},
    {{87, 91}, {44, 50}, CODEC_NONE, 4, 4, STORED_MASKED, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}},
    {{24}, {64}, CODEC_NONE, 4, 4, STORED_MASKED, {0x3FF, 0xFFC00, 0x3FF00000, 0xC0000000}},
};

static bool can_store(const TextureFormat *format, const Layout *layout) {
  if (format->codec != layout->codec)
    return false;
  if (format->codec != CODEC_NONE)
    return format->channels >= layout->channels;
  return format->channels == layout->channels &&
         8 * format->bytes == layout->channels * layout->depth &&
         format->storing == (layout->depth == 32 ? STORED_FLOAT : STORED_UNSIGNED);
}

TextureFormat texture_format(const Layout *layout) {
  for (int i = 0; i < COUNT(texture_formats); i++)
    if (can_store(&texture_formats[i], layout))
      return texture_formats[i];
  return (TextureFormat){0};
}

// Searches backwards: two rows of BC1 share a DXGI number, and a reader needs the one with alpha.
TextureFormat texture_format_numbered(bool is_vulkan, uint32_t number, bool *is_srgb) {
  for (int i = COUNT(texture_formats) - 1; number > 0 && i >= 0; i--) {
    const uint32_t *numbers = is_vulkan ? texture_formats[i].vulkan : texture_formats[i].dxgi;
    *is_srgb = number == numbers[1];
    if (number == numbers[*is_srgb])
      return texture_formats[i];
  }
  return (TextureFormat){0};
}

Usage texture_usual_usage(TextureFormat format, bool is_dds) {
  if (format.codec == CODEC_BC5)
    return USAGE_NORMAL;
  if (format.codec == CODEC_BC6H || format.storing == STORED_FLOAT ||
      format.storing >= STORED_RGB9E5)
    return USAGE_LINEAR;
  return is_dds ? USAGE_COLOUR : USAGE_DATA;
}

Layout layout_of_level(const Layout *layout, int level) {
  Layout own = *layout;
  if (layout->layering == LAYERS_VOLUME)
    own.slices = larger(layout->slices >> level, 1);
  own.width = larger(layout->width >> level, 1);
  own.height = larger(layout_slice_size(layout).height >> level, 1) * own.slices;
  return own;
}

int layout_most_levels(const Layout *layout) {
  const int64_t longest = larger(larger(layout->width, layout_slice_size(layout).height),
                                 layout->layering == LAYERS_VOLUME ? layout->slices : 1);
  return 64 - __builtin_clzll((uint64_t)longest);
}

uint64_t texture_slice_bytes(TextureFormat format, const Layout *layout, int level) {
  const Layout own = layout_of_level(layout, level);
  const Size size = layout_slice_size(&own);
  const int64_t side = codec_side(format.codec);
  return (uint64_t)(divide_up(size.width, side) * divide_up(size.height, side) * format.bytes);
}

uint64_t texture_level_bytes(TextureFormat format, const Layout *layout, int level) {
  return texture_slice_bytes(format, layout, level) *
         (uint64_t)layout_of_level(layout, level).slices;
}
