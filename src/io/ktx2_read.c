// Reads one level of a KTX 2.0 file.
#include <inttypes.h>

#include "codec/expand.h"
#include "io/bytes.h"
#include "io/decoder.h"
#include "io/ktx2.h"
#include "io/texture_read.h"

enum { SCHEME_NONE, SCHEME_BASIS_LZ, SCHEME_ZSTD, SCHEME_ZLIB };

// Returns false if the range does not lie within the file.
static bool find_range(Content file, uint64_t offset, uint64_t size, Content *range) {
  if (offset > file.size || size > file.size - offset)
    return false;
  *range = (Content){file.data + offset, (size_t)size};
  return true;
}

static bool refuse_format(uint32_t number, Error *error) {
  const char *name = number == 0                      ? "Basis Universal (ETC1S or UASTC)"
                     : number >= 147 && number <= 156 ? "ETC2 or EAC"
                     : number >= 157 && number <= 184 ? "ASTC of another size than 4x4, 6x6 or 8x8"
                     : number / 1000 == 1000066       ? "HDR ASTC"
                     : number / 1000 == 1000054       ? "PVRTC"
                                                      : NULL;
  return name ? fail(error, "it holds %s, which gpunoise does not read", name)
              : fail(error, "its format is VkFormat %" PRIu32 ", which gpunoise does not read",
                     number);
}

static bool has_key(Content entry, const char *name) {
  return entry.size > strlen(name) + 2 && memcmp(entry.data, name, strlen(name) + 1) == 0;
}

// Reads the tag, the swizzle of grey with alpha, and the direction of each axis.
static void read_keys(Content keys, Raster *raster, int *orientation) {
  while (keys.size >= sizeof(uint32_t)) {
    const size_t size = read_unsigned(keys.data, sizeof(uint32_t), false);
    skip_content(&keys, sizeof(uint32_t));
    Content entry = {keys.data};
    entry.size = skip_content(&keys, size);
    skip_content(&keys, -size % 4);
    if (has_key(entry, "KTXwriter"))
      usage_read_tag((Content){entry.data + sizeof "KTXwriter", entry.size - sizeof "KTXwriter"},
                     &raster->tag);
    if (entry.size >= sizeof "KTXswizzle\0rrrg" &&
        !memcmp(entry.data, "KTXswizzle\0rrrg", sizeof "KTXswizzle\0rrrg"))
      raster->grey_and_alpha = true;
    if (has_key(entry, "KTXorientation")) {
      static const int exif_numbers[2][2] = {{1, 4}, {2, 3}};
      const uint8_t *axes = entry.data + sizeof "KTXorientation";
      *orientation = exif_numbers[axes[0] == 'l'][axes[1] == 'u'];
    }
  }
}

static bool read_layout(Content file, const Header *header, ReadHint hint, Layout *layout,
                        Error *error) {
  Content described;
  DataFormat descriptor = {0};
  if (!find_range(file, header->descriptor_offset, header->descriptor_size, &described))
    return fail_truncated(error);
  memcpy(&descriptor, described.data, (size_t)smaller((int64_t)described.size, sizeof descriptor));
  layout->premultiplied = descriptor.is_premultiplied & 1;
  layout->srgb |= descriptor.transfer == TRANSFER_SRGB;
  if (header->faces != 1 && header->faces != CUBE_FACES)
    return fail(error, "it claims %" PRIu32 " faces, and a texture has 1 or 6", header->faces);
  const int64_t layers = larger(header->layers, 1) * header->faces;
  if (header->depth > 1 && layers > 1)
    return fail(error, "it is an array of volumes, which gpunoise does not read");
  layout->layering = header->layers > 1 ? LAYERS_ARRAY : layers > 1 ? LAYERS_CUBE : LAYERS_VOLUME;
  return texture_set_shape(layout, (Size){header->width, larger(header->height, 1)},
                           (uint64_t)larger(header->depth, layers), header->levels, hint, error);
}

// Checks every level, and finds the bytes of the wanted one.
static bool find_level(Content file, const Header *header, TextureFormat format,
                       const Layout *layout, int wanted, Content *bytes, Error *error) {
  for (int level = 0; level < layout->levels; level++) {
    LevelEntry entry;
    Content found;
    if (!find_range(file, sizeof *header + (size_t)level * sizeof entry, sizeof entry, &found))
      return fail_truncated(error);
    memcpy(&entry, found.data, sizeof entry);
    if (!find_range(file, entry.offset, entry.size, &found))
      return fail(error, "the file is truncated: level %d lies past its end", level);
    const uint64_t size = texture_level_bytes(format, layout, level);
    const uint64_t held = header->supercompression ? entry.uncompressed_size : entry.size;
    if (held != size || size / GREATEST_EXPANSION > entry.size)
      return fail(error, "level %d does not hold the %" PRIu64 " bytes that its size needs", level,
                  size);
    if (level == wanted)
      *bytes = found;
  }
  return true;
}

static bool decode_slices(TextureFormat format, const Layout *layout, ReadHint hint,
                          const uint8_t *bytes, Raster *raster, Error *error) {
  if (!texture_begin_raster(format, layout, hint, raster, error))
    return false;
  for (int64_t slice = 0; slice < raster->slices; slice++)
    if (!texture_decode_slice(
            format, bytes + (uint64_t)slice * texture_slice_bytes(format, layout, hint.level),
            slice, raster, error))
      return false;
  texture_end_raster(raster);
  return true;
}

static bool decode_level(uint32_t scheme, TextureFormat format, const Layout *layout, ReadHint hint,
                         Content bytes, Raster *raster, Error *error) {
  if (scheme == SCHEME_NONE)
    return decode_slices(format, layout, hint, bytes.data, raster, error);
  if (scheme != SCHEME_ZSTD && scheme != SCHEME_ZLIB)
    return fail(error,
                "its supercompression is scheme %" PRIu32 ", and gpunoise reads Zstandard and zlib",
                scheme);
  const size_t size = texture_level_bytes(format, layout, hint.level);
  if (hint.most_bytes && size > (size_t)hint.most_bytes)
    return fail_memory(error);
  Buffer expanded = {0};
  bool good = (scheme == SCHEME_ZSTD ? expand_zstd : expand_zlib)(bytes, size, &expanded, error) ||
              blame(error, "it claims to expand to %s", bytes_text((int64_t)size).text);
  if (good && expanded.size != size)
    good = fail(error, "the compressed data of level %d are corrupt", hint.level);
  good = good && decode_slices(format, layout, hint, expanded.data, raster, error);
  buffer_free(&expanded);
  return good;
}

bool decode_ktx2(Content content, ReadHint hint, Raster *raster, Error *error) {
  Header header;
  if (content.size < sizeof header)
    return fail_truncated(error);
  memcpy(&header, content.data, sizeof header);
  if (memcmp(header.identifier, KTX2_IDENTIFIER, sizeof header.identifier) != 0)
    return fail(error, "its first bytes are damaged, as by a transfer in text mode");
  Layout layout = {0};
  const TextureFormat format = texture_format_numbered(true, header.format, &layout.srgb);
  if (format.bytes == 0)
    return refuse_format(header.format, error);
  Content keys, bytes = {0};
  if (!find_range(content, header.keys_offset, header.keys_size, &keys))
    return fail_truncated(error);
  int orientation = ORIENTATION_UPRIGHT;
  read_keys(keys, raster, &orientation);
  raster->format_usage = texture_usual_usage(format, false);
  return read_layout(content, &header, hint, &layout, error) &&
         find_level(content, &header, format, &layout, hint.level, &bytes, error) &&
         decode_level(header.supercompression, format, &layout, hint, bytes, raster, error) &&
         (hint.as_stored || raster_turn_upright(raster, orientation, error));
}
