#include "io/texture_read.h"

#include <inttypes.h>

#include "codec/astc.h"
#include "codec/bc_decode.h"
#include "io/bytes.h"
#include "io/decoder.h"

bool texture_set_shape(Layout *layout, Size size, uint64_t slices, uint32_t levels, ReadHint hint,
                       Error *error) {
  const Raster whole = {size.width, size.height,
                        slices > INT64_MAX ? INT64_MAX : larger((int64_t)slices, 1)};
  if (!raster_check(&whole, error))
    return false;
  layout->width = size.width;
  layout->height = size.height * whole.slices;
  layout->slices = whole.slices;
  if (levels > (uint32_t)layout_most_levels(layout))
    return fail(error, "it claims %" PRIu32 " levels, and its size allows %d", levels,
                layout_most_levels(layout));
  layout->levels = (int)larger(levels, 1);
  if (layout->layering == LAYERS_CUBE && size.width != size.height)
    return fail(error, "it claims to be a cube, and its faces are not square");
  if (hint.level >= layout->levels)
    return fail(error, "level=%d: its levels are 0 to %d", hint.level, layout->levels - 1);
  return true;
}

static int decoded_depth(TextureFormat format) {
  if (texture_usual_usage(format, false) == USAGE_LINEAR)
    return 32;
  if (format.codec != CODEC_NONE)
    return format.codec == CODEC_BC4 || format.codec == CODEC_BC5 ? 16 : 8;
  if (format.storing == STORED_MASKED)
    return __builtin_popcount(format.masks[0]) > 8 ? 16 : 8;
  return 8 * format.bytes / format.channels;
}

bool texture_begin_raster(TextureFormat format, const Layout *layout, ReadHint hint, Raster *raster,
                          Error *error) {
  const Layout own = layout_of_level(layout, hint.level);
  raster->width = own.width;
  raster->height = layout_slice_size(&own).height;
  raster->slices = own.slices;
  raster->channels = format.channels;
  raster->depth = decoded_depth(format);
  raster->space.gamma = raster->depth == 32 ? 1 : 0;
  raster->bits = raster->depth == 32 ? 16 : format.codec != CODEC_NONE ? 8 : raster->depth;
  raster->stored_depth = format.codec == CODEC_BC6H         ? 16
                         : format.codec != CODEC_NONE       ? 8
                         : format.storing == STORED_FLOAT   ? 8 * format.bytes / format.channels
                         : format.storing == STORED_MASKED  ? __builtin_popcount(format.masks[0])
                         : format.storing == STORED_RGB9E5  ? 9
                         : format.storing == STORED_RG11B10 ? 11
                                                            : 0;
  raster->levels = layout->levels;
  raster->codec = format.codec;
  raster->layering = layout->layering;
  raster->is_srgb = layout->srgb;
  if (layout->premultiplied)
    raster->alpha = ALPHA_PREMULTIPLIED;
  return raster_allocate(raster, error);
}

// ---- Blocks ----

typedef union {
  uint8_t rgba[BLOCK_TEXELS][4];
  uint16_t samples[BLOCK_TEXELS * 2];
  float rgb[BLOCK_TEXELS][3];
} Texels;

// The texels are as the raster's pixels.
static void decode_block(TextureFormat format, const uint8_t *block, Texels *texels) {
  const bool is_signed = format.storing == STORED_SIGNED;
  uint16_t halves[BLOCK_TEXELS][3];
  switch (format.codec) {
  case CODEC_BC4:
  case CODEC_BC5:
    for (ptrdiff_t i = 0; i < format.channels; i++)
      decode_bc4(block + 8 * i, is_signed, texels->samples + i, format.channels);
    break;
  case CODEC_BC6H:
    decode_bc6h(block, is_signed, halves);
    for (int i = 0; i < 3 * BLOCK_TEXELS; i++)
      texels->rgb[i / 3][i % 3] = half_to_float(halves[i / 3][i % 3]);
    break;
  default:
    (format.codec == CODEC_BC1   ? decode_bc1
     : format.codec == CODEC_BC2 ? decode_bc2
     : format.codec == CODEC_BC3 ? decode_bc3
                                 : decode_bc7)(block, texels->rgba);
  }
  for (size_t i = 1; format.codec == CODEC_BC1 && format.channels == 3 && i < BLOCK_TEXELS; i++)
    memmove((uint8_t *)texels + 3 * i, texels->rgba[i], 3);
}

static void decode_blocks(TextureFormat format, const uint8_t *block, int64_t top, Raster *raster) {
  const size_t pixel = raster_pixel_bytes(raster);
  for (int64_t y = 0; y < raster->height; y += BLOCK_SIDE)
    for (int64_t x = 0; x < raster->width; x += BLOCK_SIDE, block += format.bytes) {
      Texels texels;
      decode_block(format, block, &texels);
      for (int64_t row = 0; row < smaller(BLOCK_SIDE, raster->height - y); row++)
        memcpy(raster_pixel(raster, x, top + y + row),
               (const uint8_t *)&texels + (size_t)row * BLOCK_SIDE * pixel,
               (size_t)smaller(BLOCK_SIDE, raster->width - x) * pixel);
    }
}

// ---- Pixels ----

static float small_float(Storing storing, uint32_t word, int channel) {
  if (storing == STORED_RGB9E5)
    return ldexpf((float)(word >> 9 * channel & 511), (int)(word >> 27) - 24);
  return half_to_float((uint16_t)(word >> 11 * channel << (channel < 2 ? 4 : 5) & 0x7FFF));
}

static void decode_packed(TextureFormat format, uint32_t word, int depth, void *pixel) {
  for (int channel = 0; channel < format.channels; channel++) {
    if (format.storing != STORED_MASKED) {
      ((float *)pixel)[channel] = small_float(format.storing, word, channel);
      continue;
    }
    const uint64_t mask = format.masks[channel];
    const uint64_t value = mask ? ((word & mask) * ((1U << depth) - 1) + mask / 2) / mask : 0;
    if (depth == 8)
      ((uint8_t *)pixel)[channel] = (uint8_t)value;
    else
      ((uint16_t *)pixel)[channel] = (uint16_t)value;
  }
}

bool texture_decode_slice(TextureFormat format, const uint8_t *bytes, int64_t slice, Raster *raster,
                          Error *error) {
  const int64_t top = slice * raster->height, count = raster->width * raster->height;
  uint8_t *pixels = raster_pixel(raster, 0, top);
  if (codec_is_astc(format.codec))
    return astc_decode(format.codec, raster->is_srgb, bytes, (Size){raster->width, raster->height},
                       pixels, error);
  if (format.codec != CODEC_NONE)
    decode_blocks(format, bytes, top, raster);
  else if (format.storing >= STORED_MASKED)
    for (int64_t i = 0; i < count; i++)
      decode_packed(format, (uint32_t)read_unsigned(bytes + i * format.bytes, format.bytes, false),
                    raster->depth, pixels + (size_t)i * raster_pixel_bytes(raster));
  else if ((size_t)format.bytes == raster_pixel_bytes(raster))
    memcpy(pixels, bytes, (size_t)(count * format.bytes));
  else
    for (int64_t i = 0; i < count * format.channels; i++)
      convert_number(bytes + 2 * i, (NumberType){NUMBER_FLOAT, 2}, pixels, i);
  return true;
}

void texture_end_raster(Raster *raster) {
  const int64_t count = raster->width * raster->height * raster->slices;
  if (raster->channels != 4 || !raster_is_opaque(raster))
    return;
  const size_t sample = (size_t)raster->depth / 8;
  uint8_t *bytes = raster->samples;
  for (size_t i = 1; i < (size_t)count; i++)
    for (size_t k = 0; k < 3 * sample; k++)
      bytes[3 * sample * i + k] = bytes[4 * sample * i + k];
  raster->channels = 3;
}
