// Writes KTX 2.0, with a descriptor as in the Khronos Data Format Specification. The file stores
// the smallest level first, but the largest is computed first, so the writer seeks to each level.
#include <string.h>

#include "io/texture_format.h"

enum {
  MODEL_RGBSDA = 1,
  PRIMARIES_BT709 = 1,
  TRANSFER_LINEAR = 1,
  TRANSFER_SRGB = 2,
  // Values and flags of Sample.channel.
  CHANNEL_ALPHA = 15,
  CHANNEL_BC1_ALPHA = 1,
  IS_LINEAR = 0x10,
  IS_SIGNED_FLOAT = 0xC0,
};

typedef struct {
  uint8_t identifier[12];
  uint32_t format, type_size, width, height, depth, layers, faces, levels, supercompression;
  uint32_t descriptor_offset, descriptor_size, keys_offset, keys_size;
  uint64_t global_offset, global_size;
} Header;

typedef struct {
  uint64_t offset, size, uncompressed_size;
} LevelEntry;

typedef struct {
  uint16_t first_bit;
  uint8_t last_bit; // Relative to `first_bit`.
  uint8_t channel;
  uint32_t position, lower, upper;
} Sample;

typedef struct {
  uint32_t total_size, vendor_and_type;
  uint16_t version, block_size;
  uint8_t model, primaries, transfer, is_premultiplied;
  uint8_t last_texel[4], plane_bytes[8];
  Sample samples[4];
} DataFormat;

// Everything that precedes the levels in the file.
typedef struct {
  Header header;
  LevelEntry levels[MAX_MIP_LEVELS];
  DataFormat descriptor;
  uint8_t keys[128];
} Preamble;

// ---- The preamble ----

static Sample describe_sample(const Layout *layout, int index, int bits) {
  Sample sample = {(uint16_t)(index * bits), (uint8_t)(bits - 1), (uint8_t)index,
                   .upper = bits < 32 ? (1U << bits) - 1 : UINT32_MAX};
  if (index == 3)
    sample.channel = CHANNEL_ALPHA | (layout->srgb ? IS_LINEAR : 0);
  if (layout->codec == CODEC_BC1 && layout->channels == 4)
    sample.channel = CHANNEL_BC1_ALPHA;
  if (layout->depth == 32) {
    sample.channel |= IS_SIGNED_FLOAT;
    sample.lower = 0xBF800000; // -1
    sample.upper = 0x3F800000; // 1
  }
  return sample;
}

static DataFormat describe_data(const Layout *layout) {
  static const uint8_t models[] = {[CODEC_NONE] = MODEL_RGBSDA,
                                   [CODEC_BC1] = 128,
                                   [CODEC_BC4] = 131,
                                   [CODEC_BC5] = 132,
                                   [CODEC_BC7] = 134};
  const bool is_one_sample = layout->codec == CODEC_BC1 || layout->codec == CODEC_BC7;
  const int count = is_one_sample ? 1 : layout->channels, bytes = texture_format(layout).bytes;
  const uint8_t last = layout->codec == CODEC_NONE ? 0 : BLOCK_SIDE - 1;
  const size_t size = offsetof(DataFormat, samples) + (size_t)count * sizeof(Sample);
  DataFormat descriptor = {.total_size = (uint32_t)size,
                           .version = 2,
                           .block_size = (uint16_t)(size - sizeof descriptor.total_size),
                           .model = models[layout->codec],
                           .primaries = layout->srgb ? PRIMARIES_BT709 : 0,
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
  Preamble preamble = {{{0xAB, 'K', 'T', 'X', ' ', '2', '0', 0xBB, '\r', '\n', 0x1A, '\n'},
                        format.vulkan,
                        (uint32_t)layout->depth / 8,
                        (uint32_t)layout->width,
                        (uint32_t)layout_slice_size(layout).height,
                        layout->slices > 1 ? (uint32_t)layout->slices : 0,
                        .faces = 1,
                        .levels = (uint32_t)layout->levels},
                       .descriptor = describe_data(layout)};
  Header *header = &preamble.header;
  header->descriptor_offset = (uint32_t)(sizeof(Header) + header->levels * sizeof(LevelEntry));
  header->descriptor_size = preamble.descriptor.total_size;
  header->keys_offset = header->descriptor_offset + header->descriptor_size;
  add_key(&preamble, "KTXorientation", orientations[layout->slices > 1][layout->flipped]);
  if (layout->channels == 1)
    add_key(&preamble, "KTXswizzle", "rrr1");
  add_key(&preamble, "KTXwriter", "gpunoise");

  int64_t end = header->keys_offset + header->keys_size;
  for (int level = layout->levels - 1; level >= 0; level--) {
    const uint64_t size = texture_level_bytes(layout, level);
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

const Format format_ktx2 = {
    .extension = "ktx2",
    .summary = "A texture with mipmaps and block compression, for Vulkan and OpenGL",
    .depths = {8, 16, 32},
    .volumes = true,
    .textures = true,
    .light = USAGE_COLOUR,
    .begin = begin,
    .append = append,
};
