// Writes DirectDraw Surface files. The levels follow the header, largest first, which is also the
// order in which they are computed.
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
  PIXELS_FOUR_CC = 0x4,
  PIXELS_RGB = 0x40,
  PIXELS_LUMINANCE = 0x20000,
  // Capability flags.
  IS_COMPLEX = 0x8,
  IS_TEXTURE = 0x1000,
  IS_MIPMAP = 0x400000,
  IS_VOLUME = 0x200000,
  // Values in the DX10 header.
  TEXTURE_2D = 3,
  TEXTURE_3D = 4,
  ALPHA_IS_PREMULTIPLIED = 2,
};

typedef struct {
  uint32_t size, flags;
  char four_cc[4];
  uint32_t bits, masks[4];
} PixelFormat;

typedef struct {
  char magic[4];
  uint32_t size, flags, height, width, pitch_or_size, depth, levels, reserved[11];
  PixelFormat pixels;
  uint32_t caps[4], unused;
} Header;

typedef struct {
  uint32_t format, dimension, flags, array_size, alpha_mode;
} Dx10Header;

// Older loaders know only the legacy header, so it is used whenever it can describe the texture.
static bool needs_dx10(const Layout *layout) {
  return layout->codec == CODEC_BC7 || layout->srgb || layout->depth > 8 || layout->premultiplied;
}

static PixelFormat describe_pixels(const Layout *layout) {
  static const PixelFormat legacy_blocks[] = {
      [CODEC_BC1] = {sizeof(PixelFormat), PIXELS_FOUR_CC, {'D', 'X', 'T', '1'}},
      [CODEC_BC4] = {sizeof(PixelFormat), PIXELS_FOUR_CC, {'A', 'T', 'I', '1'}},
      [CODEC_BC5] = {sizeof(PixelFormat), PIXELS_FOUR_CC, {'A', 'T', 'I', '2'}}};
  if (needs_dx10(layout))
    return (PixelFormat){sizeof(PixelFormat), PIXELS_FOUR_CC, {'D', 'X', '1', '0'}};
  if (layout->codec != CODEC_NONE)
    return legacy_blocks[layout->codec];
  if (layout->channels == 1)
    return (PixelFormat){sizeof(PixelFormat), PIXELS_LUMINANCE, .bits = 8, .masks = {0xFF}};
  return (PixelFormat){sizeof(PixelFormat), PIXELS_RGB | PIXELS_ALPHA, .bits = 32,
                       .masks = {0xFF, 0xFF00, 0xFF0000, 0xFF000000}};
}

static bool begin(Writer *writer, Error *error) {
  const Layout *layout = &writer->layout;
  const bool has_blocks = layout->codec != CODEC_NONE;
  const bool is_volume = layout->slices > 1, has_mipmaps = layout->levels > 1;
  const Header header = {
      .magic = {'D', 'D', 'S', ' '},
      .size = sizeof header - sizeof header.magic,
      .flags = HAS_BASICS | HAS_LEVELS | (has_blocks ? HAS_LINEAR_SIZE : HAS_PITCH) |
               (is_volume ? HAS_DEPTH : 0),
      .height = (uint32_t)layout_slice_size(layout).height,
      .width = (uint32_t)layout->width,
      .pitch_or_size =
          (uint32_t)(has_blocks ? texture_level_bytes(layout, 0) / (uint64_t)layout->slices
                                : layout_row_bytes(layout)),
      .depth = is_volume ? (uint32_t)layout->slices : 0,
      .levels = (uint32_t)layout->levels,
      .pixels = describe_pixels(layout),
      .caps = {IS_TEXTURE | (has_mipmaps ? IS_MIPMAP : 0) |
                   (has_mipmaps || is_volume ? IS_COMPLEX : 0),
               is_volume ? IS_VOLUME : 0}};
  const Dx10Header dx10 = {texture_format(layout).dxgi, is_volume ? TEXTURE_3D : TEXTURE_2D,
                           .array_size = 1,
                           .alpha_mode = layout->premultiplied ? ALPHA_IS_PREMULTIPLIED : 0};
  if (!stream_write(&writer->stream, &header, sizeof header, error))
    return false;
  return needs_dx10(layout) ? stream_write(&writer->stream, &dx10, sizeof dx10, error) : true;
}

const Format format_dds = {
    .extension = "dds",
    .summary = "A texture with mipmaps and block compression, for Direct3D and most engines",
    .depths = {8, 16, 32},
    .volumes = true,
    .textures = true,
    .light = USAGE_COLOUR,
    .begin = begin,
};
