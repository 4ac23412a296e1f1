// Writes DirectDraw Surface files.
#include <string.h>

#include "io/dds.h"

// Older loaders know only the legacy header, so it is used whenever it can describe the texture.
static bool needs_dx10(const Layout *layout) {
  return layout->codec == CODEC_BC7 || layout->codec == CODEC_BC6H || layout->depth > 8 ||
         layout->layering == LAYERS_ARRAY ||
         (!layout->is_oldest_dds && (layout->srgb || layout->premultiplied));
}

static PixelFormat describe_pixels(const Layout *layout) {
  static const char *const legacy_names[] = {
      [CODEC_BC1] = "DXT1", [CODEC_BC3] = "DXT5", [CODEC_BC4] = "ATI1", [CODEC_BC5] = "ATI2"};
  if (needs_dx10(layout) || layout->codec != CODEC_NONE) {
    PixelFormat named = {sizeof named, PIXELS_FOUR_CC};
    memcpy(named.four_cc, needs_dx10(layout) ? "DX10" : legacy_names[layout->codec],
           sizeof named.four_cc);
    return named;
  }
  if (layout->channels == 1)
    return (PixelFormat){sizeof(PixelFormat), PIXELS_LUMINANCE, .bits = 8, .masks = {0xFF}};
  const uint32_t red = layout->is_oldest_dds ? 0xFF0000 : 0xFF;
  return (PixelFormat){sizeof(PixelFormat), PIXELS_RGB | PIXELS_ALPHA, .bits = 32,
                       .masks = {red, 0xFF00, red ^ 0xFF00FF, 0xFF000000}};
}

static Header describe_texture(const Layout *layout) {
  const bool has_blocks = layout->codec != CODEC_NONE, has_mipmaps = layout->levels > 1;
  const bool is_volume = layout_is_volume(layout);
  const bool is_cube = layout->layering == LAYERS_CUBE;
  Header header = {.magic = {'D', 'D', 'S', ' '},
                   .size = sizeof header - sizeof header.magic,
                   .flags = HAS_BASICS | HAS_LEVELS | (has_blocks ? HAS_LINEAR_SIZE : HAS_PITCH) |
                            (is_volume ? HAS_DEPTH : 0),
                   .height = (uint32_t)layout_slice_size(layout).height,
                   .width = (uint32_t)layout->width,
                   .pitch_or_size = (uint32_t)(has_blocks ? texture_slice_bytes(
                                                                texture_format(layout), layout, 0)
                                                          : layout_row_bytes(layout)),
                   .depth = is_volume ? (uint32_t)layout->slices : 0,
                   .levels = (uint32_t)layout->levels,
                   .pixels = describe_pixels(layout),
                   .caps = {IS_TEXTURE | (has_mipmaps ? IS_MIPMAP : 0) |
                                (has_mipmaps || is_volume || is_cube ? IS_COMPLEX : 0),
                            is_volume ? IS_VOLUME
                            : is_cube ? IS_CUBE | HAS_ALL_FACES
                                      : 0},
                   .row_order = layout->flipped ? BOTTOM_ROW_FIRST : 0};
  if (layout->tag)
    memcpy(header.comment, layout->tag, strnlen(layout->tag, sizeof header.comment));
  return header;
}

static uint64_t offset_in_file(const Layout *layout, int level, int64_t slice) {
  return sizeof(Header) + (needs_dx10(layout) ? sizeof(Dx10Header) : 0) +
         dds_offset(texture_format(layout), layout, level, slice);
}

// Levels are computed one after another, each with all its slices. That is a volume's order.
static bool is_out_of_order(const Layout *layout) {
  return layout->layering != LAYERS_VOLUME && layout->slices > 1 && layout->levels > 1;
}

static bool begin(Writer *writer, Error *error) {
  const Layout *layout = &writer->layout;
  const Header header = describe_texture(layout);
  const Dx10Header dx10 = {texture_format(layout).dxgi[layout->srgb],
                           header.depth ? TEXTURE_3D : TEXTURE_2D,
                           layout->layering == LAYERS_CUBE ? DX10_IS_CUBE : 0,
                           layout->layering == LAYERS_ARRAY ? (uint32_t)layout->slices : 1,
                           layout->premultiplied ? ALPHA_IS_PREMULTIPLIED : 0};
  Stream *stream = &writer->stream;
  return (!is_out_of_order(layout) ||
          stream_allow_seeking(stream, offset_in_file(layout, 0, layout->slices), error)) &&
         stream_write(stream, &header, sizeof header, error) &&
         (!needs_dx10(layout) || stream_write(stream, &dx10, sizeof dx10, error));
}

static bool append(Writer *writer, const Strip *strip, Error *error) {
  const Layout *layout = &writer->layout;
  if (!is_out_of_order(layout))
    return writer_write_strip(writer, strip, error);
  const int64_t slice_rows =
      (int64_t)(texture_slice_bytes(texture_format(layout), layout, strip->level) /
                strip->row_bytes);
  Strip piece = *strip;
  for (int64_t done = 0; done < strip->rows; done += piece.rows) {
    const int64_t row = strip->first_row + done;
    piece.pixels = strip_row(strip, done);
    piece.rows = smaller(strip->rows - done, slice_rows - row % slice_rows);
    if ((row % slice_rows == 0 &&
         !stream_seek(&writer->stream, offset_in_file(layout, strip->level, row / slice_rows),
                      error)) ||
        !writer_write_strip(writer, &piece, error))
      return false;
  }
  return true;
}

const Format format_dds = {
    .extension = "dds",
    .summary = "A texture with mipmaps and block compression, for Direct3D and most engines",
    .depths = {8, 16, 32},
    .volumes = true,
    .textures = true,
    .light = USAGE_COLOUR,
    .has_tag = true,
    .begin = begin,
    .append = append,
};
