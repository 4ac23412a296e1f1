// Writes KTX 2.0. The file stores the smallest level first, but the largest is computed first, so
// the writer seeks to each level.
#include <string.h>

#include "codec/astc.h"
#include "io/ktx2.h"

// Everything that precedes the levels in the file.
typedef struct {
  Header header;
  LevelEntry levels[MAX_MIP_LEVELS];
  DataFormat descriptor;
  uint8_t keys[128 + LONGEST_TAG];
} Preamble;

// ---- The preamble ----

static Sample describe_sample(const Layout *layout, int index, int bits) {
  Sample sample = {(uint16_t)(index * bits), (uint8_t)(bits - 1), (uint8_t)index,
                   .upper = bits < 32 ? (1U << bits) - 1 : UINT32_MAX};
  if (layout->codec == CODEC_BC3)
    sample.channel = 0;
  if (index == (layout->codec == CODEC_BC3 ? 0 : 3))
    sample.channel = CHANNEL_ALPHA | (layout->srgb ? IS_LINEAR : 0);
  if (layout->codec == CODEC_BC1 && layout->channels == 4)
    sample.channel = CHANNEL_BC1_ALPHA;
  if (layout->depth == 32 || layout->codec == CODEC_BC6H) {
    sample.channel |= IS_FLOAT | (layout->depth == 32 ? IS_SIGNED : 0);
    sample.lower = layout->depth == 32 ? 0xBF800000 : 0; // -1 or 0
    sample.upper = 0x3F800000;                           // 1
  }
  return sample;
}

static DataFormat describe_data(const Layout *layout) {
  static const uint8_t models[] = {
      [CODEC_NONE] = MODEL_RGBSDA, [CODEC_BC1] = 128,     [CODEC_BC3] = 130, [CODEC_BC4] = 131,
      [CODEC_BC5] = 132,           [CODEC_BC6H] = 133,    [CODEC_BC7] = 134, [CODEC_ASTC_4X4] = 162,
      [CODEC_ASTC_6X6] = 162,      [CODEC_ASTC_8X8] = 162};
  const int count = layout->codec == CODEC_NONE                                ? layout->channels
                    : layout->codec == CODEC_BC3 || layout->codec == CODEC_BC5 ? 2
                                                                               : 1;
  const int bytes = texture_format(layout).bytes;
  const uint8_t last = (uint8_t)(codec_side(layout->codec) - 1);
  const size_t size = offsetof(DataFormat, samples) + (size_t)count * sizeof(Sample);
  DataFormat descriptor = {.total_size = (uint32_t)size,
                           .version = 2,
                           .block_size = (uint16_t)(size - sizeof descriptor.total_size),
                           .model = models[layout->codec],
                           .primaries =
                               layout->srgb || layout->codec == CODEC_BC6H ? PRIMARIES_BT709 : 0,
                           .transfer = layout->srgb ? TRANSFER_SRGB : TRANSFER_LINEAR,
                           .is_premultiplied = layout->premultiplied,
                           .last_texel = {last, last},
                           .plane_bytes = {(uint8_t)bytes}};
  for (int i = 0; i < count; i++)
    descriptor.samples[i] = describe_sample(layout, i, 8 * bytes / count);
  return descriptor;
}

// The specification requires keys to be sorted by name.
static void add_key(Preamble *preamble, const char *name, const char *value) {
  const size_t name_size = strlen(name) + 1, value_size = strlen(value) + 1;
  const uint32_t size = (uint32_t)(name_size + value_size);
  uint8_t *to = preamble->keys + preamble->header.keys_size;
  memcpy(to, &size, sizeof size);
  memcpy(to + sizeof size, name, name_size);
  memcpy(to + sizeof size + name_size, value, value_size);
  preamble->header.keys_size += (uint32_t)round_up((int64_t)sizeof size + size, 4);
}

static Preamble describe_preamble(const Layout *layout) {
  static const char *const orientations[2][2] = {{"rd", "ru"}, {"rdi", "rui"}};
  const TextureFormat format = texture_format(layout);
  const uint32_t slices = (uint32_t)layout->slices;
  const bool is_volume = layout_is_volume(layout);
  Preamble preamble = {{.format = format.vulkan[layout->srgb],
                        (uint32_t)layout->depth / 8,
                        (uint32_t)layout->width,
                        (uint32_t)layout_slice_size(layout).height,
                        is_volume ? slices : 0,
                        layout->layering == LAYERS_ARRAY ? slices : 0,
                        layout->layering == LAYERS_CUBE ? CUBE_FACES : 1,
                        (uint32_t)layout->levels},
                       .descriptor = describe_data(layout)};
  Header *header = &preamble.header;
  memcpy(header->identifier, KTX2_IDENTIFIER, sizeof header->identifier);
  header->descriptor_offset = (uint32_t)(sizeof(Header) + header->levels * sizeof(LevelEntry));
  header->descriptor_size = preamble.descriptor.total_size;
  header->keys_offset = header->descriptor_offset + header->descriptor_size;
  add_key(&preamble, "KTXorientation", orientations[is_volume][layout->flipped]);
  if (layout->channels == 1)
    add_key(&preamble, "KTXswizzle", "rrr1");
  add_key(&preamble, "KTXwriter", layout->tag ? layout->tag : TAG_LABEL);

  int64_t end = header->keys_offset + header->keys_size;
  for (int level = layout->levels - 1; level >= 0; level--) {
    const uint64_t size = texture_level_bytes(format, layout, level);
    const int64_t offset = round_up(end, larger(format.bytes, 4));
    preamble.levels[level] = (LevelEntry){(uint64_t)offset, size, size};
    end = offset + (int64_t)size;
  }
  return preamble;
}

// ---- Writing ----

static bool begin(Writer *writer, Error *error) {
  const Preamble preamble = describe_preamble(&writer->layout);
  const Header *header = &preamble.header;
  Stream *stream = &writer->stream;
  return stream_allow_seeking(stream, preamble.levels[0].offset + preamble.levels[0].size, error) &&
         stream_write(stream, header, sizeof *header, error) &&
         stream_write(stream, preamble.levels, header->levels * sizeof(LevelEntry), error) &&
         stream_write(stream, &preamble.descriptor, header->descriptor_size, error) &&
         stream_write(stream, preamble.keys, header->keys_size, error);
}

// Seeks to the end of the data that precede the level in the file, and writes the alignment
// padding.
static bool begin_level(Writer *writer, int level, Error *error) {
  static const uint8_t padding[16];
  const Preamble preamble = describe_preamble(&writer->layout);
  const uint64_t start = level + 1 < writer->layout.levels
                             ? preamble.levels[level + 1].offset + preamble.levels[level + 1].size
                             : preamble.header.keys_offset + preamble.header.keys_size;
  return stream_seek(&writer->stream, start, error) &&
         stream_write(&writer->stream, padding, preamble.levels[level].offset - start, error);
}

static bool append(Writer *writer, const Strip *strip, Error *error) {
  if (strip->first_row == 0 && !begin_level(writer, strip->level, error))
    return false;
  return writer_write_strip(writer, strip, error);
}

static bool encode_astc(const Layout *layout, Strip *strip, Buffer *scratch, Error *error) {
  scratch->size = 0;
  for (int64_t y = 0; y < strip->rows; y++)
    if (!buffer_append(scratch, strip_row(strip, y), strip->row_bytes, error))
      return false;
  return astc_encode(layout->codec, layout->srgb, scratch->data, (Size){layout->width, strip->rows},
                     &strip->encoded, error);
}

#define KTX2_MEMBERS                                                                               \
  .extension = "ktx2",                                                                             \
  .summary = "A texture with mipmaps and block compression, for Vulkan, OpenGL and the web",       \
  .depths = {8, 16, 32}, .volumes = true, .textures = true, .light = USAGE_COLOUR,                 \
  .has_tag = true, .begin = begin, .append = append

const Format format_ktx2 = {KTX2_MEMBERS};
const Format format_ktx2_astc = {KTX2_MEMBERS, .encode = encode_astc};
