// Reads one level of a DirectDraw Surface file.
#include <ctype.h>
#include <inttypes.h>

#include "io/bytes.h"
#include "io/dds.h"
#include "io/decoder.h"
#include "io/texture_read.h"

// The DXGI_FORMAT of a legacy header's code, or 0. A code of one letter is a number of Direct3D 9.
static uint32_t number_of_code(const char four_cc[4]) {
  static const struct {
    char code[5];
    uint32_t dxgi;
  } codes[] = {{"DXT1", 71}, {"DXT2", 74}, {"DXT3", 74}, {"DXT4", 77}, {"DXT5", 77}, {"ATI1", 80},
               {"BC4U", 80}, {"BC4S", 81}, {"ATI2", 83}, {"BC5U", 83}, {"BC5S", 84}, {{36}, 11},
               {{111}, 54},  {{112}, 34},  {{113}, 10},  {{114}, 41},  {{115}, 16},  {{116}, 2}};
  for (int i = 0; i < COUNT(codes); i++)
    if (memcmp(codes[i].code, four_cc, 4) == 0)
      return codes[i].dxgi;
  return 0;
}

static bool describe_masks(const PixelFormat *pixels, TextureFormat *format, Raster *raster,
                           Error *error) {
  const uint32_t *masks = pixels->masks, alpha = pixels->flags & PIXELS_ALPHA ? masks[3] : 0;
  if (pixels->bits % 8 != 0 || pixels->bits < 8 || pixels->bits > 32)
    return fail(error, "it claims %" PRIu32 " bits a pixel", pixels->bits);
  if (!(pixels->flags & (PIXELS_RGB | PIXELS_LUMINANCE | PIXELS_ONLY_ALPHA)))
    return fail(error,
                "its pixels are YUV, signed or from a palette, which gpunoise does not read");
  *format = (TextureFormat){.channels = 3 + (alpha != 0),
                            (int)pixels->bits / 8,
                            STORED_MASKED,
                            {masks[0], masks[1], masks[2], alpha}};
  if (pixels->flags & PIXELS_RGB && masks[1])
    return true;
  format->channels = 1 + (masks[0] && alpha);
  format->masks[0] = masks[0] ? masks[0] : masks[3];
  format->masks[1] = alpha;
  raster->grey_and_alpha = true;
  return true;
}

// A typeless format, whose number is one less, is read as its unsigned twin.
static bool find_format(uint32_t number, Layout *layout, TextureFormat *format, Error *error) {
  const bool is_typeless = number == 27 || (number >= 70 && number <= 82 && number % 3 == 1) ||
                           number == 94 || number == 97;
  *format = texture_format_numbered(false, number + is_typeless, &layout->srgb);
  return format->bytes > 0 ||
         fail(error, "its format is DXGI_FORMAT %" PRIu32 ", which gpunoise does not read", number);
}

// A legacy header gets the Dx10Header that says the same.
static bool read_format(const Header *header, Content *left, Dx10Header *dx10, Layout *layout,
                        TextureFormat *format, Raster *raster, Error *error) {
  const char *code = header->pixels.four_cc;
  *dx10 = (Dx10Header){number_of_code(code), header->caps[1] & IS_VOLUME ? TEXTURE_3D : TEXTURE_2D,
                       header->caps[1] & IS_CUBE ? DX10_IS_CUBE : 0, 1,
                       !memcmp(code, "DXT2", 4) || !memcmp(code, "DXT4", 4) ? ALPHA_IS_PREMULTIPLIED
                                                                            : 0};
  const bool is_named = header->pixels.flags & PIXELS_FOUR_CC;
  if (is_named && memcmp(code, "DX10", 4) == 0) {
    if (left->size < sizeof *dx10)
      return fail_truncated(error);
    memcpy(dx10, left->data, sizeof *dx10);
    skip_content(left, sizeof *dx10);
    return find_format(dx10->format, layout, format, error);
  }
  if (dx10->flags && (header->caps[1] & HAS_ALL_FACES) != HAS_ALL_FACES)
    return fail(error, "it is a cube that lacks some faces");
  if (!is_named)
    return describe_masks(&header->pixels, format, raster, error);
  if (dx10->format)
    return find_format(dx10->format, layout, format, error);
  if (code[1] && isalnum((unsigned char)code[0]))
    return fail(error, "its format is %.4s, which gpunoise does not read", code);
  return fail(error, "its format is D3DFORMAT %" PRIu64 ", which gpunoise does not read",
              read_unsigned((const uint8_t *)code, 4, false));
}

static bool read_shape(const Header *header, const Dx10Header *dx10, ReadHint hint, Layout *layout,
                       Error *error) {
  const bool is_cube = dx10->flags & DX10_IS_CUBE, is_volume = dx10->dimension == TEXTURE_3D;
  if (is_volume && (is_cube || dx10->array_size > 1))
    return fail(error, "it claims to be a volume, and also a cube or an array");
  layout->layering = dx10->array_size > 1 ? LAYERS_ARRAY : is_cube ? LAYERS_CUBE : LAYERS_VOLUME;
  layout->premultiplied = (dx10->alpha_mode & 7) == ALPHA_IS_PREMULTIPLIED;
  const int64_t slices =
      is_volume ? header->depth : larger(dx10->array_size, 1) * (is_cube ? CUBE_FACES : 1);
  return texture_set_shape(layout, (Size){header->width, header->height}, (uint64_t)slices,
                           header->levels, hint, error);
}

bool decode_dds(Content content, ReadHint hint, Raster *raster, Error *error) {
  Header header;
  if (content.size < sizeof header)
    return fail_truncated(error);
  memcpy(&header, content.data, sizeof header);
  skip_content(&content, sizeof header);
  if (header.size != sizeof header - sizeof header.magic)
    return fail(error, "its header is not a DDS's");
  Dx10Header dx10;
  Layout layout = {0};
  TextureFormat format;
  if (!read_format(&header, &content, &dx10, &layout, &format, raster, error) ||
      !read_shape(&header, &dx10, hint, &layout, error))
    return false;
  const int last = layout.levels - 1;
  const uint64_t size =
      dds_offset(format, &layout, last, layout_of_level(&layout, last).slices - 1) +
      texture_slice_bytes(format, &layout, last);
  if (content.size < size)
    return fail(error,
                "the file is truncated: its header promises %" PRIu64 " bytes, and %zu follow",
                size, content.size);
  usage_read_tag((Content){(const uint8_t *)header.comment, sizeof header.comment}, &raster->tag);
  raster->format_usage = texture_usual_usage(format, true);
  if ((dx10.alpha_mode & 7) == ALPHA_IS_CUSTOM)
    raster->alpha = ALPHA_INDEPENDENT;
  if (!texture_begin_raster(format, &layout, hint, raster, error))
    return false;
  for (int64_t slice = 0; slice < raster->slices; slice++)
    if (!texture_decode_slice(format, content.data + dds_offset(format, &layout, hint.level, slice),
                              slice, raster, error))
      return false;
  texture_end_raster(raster);
  return hint.as_stored || header.row_order != BOTTOM_ROW_FIRST ||
         raster_turn_upright(raster, ORIENTATION_FLIPPED, error);
}
