// Writes uncompressed OpenEXR scan lines. A file starts with the offset of every line. Without
// compression the offsets are known in advance, so the file can be streamed, even to a pipe. The
// OpenEXR library is not used, because it needs to seek.
#include "io/format.h"
#include "io/half.h"

enum { LINE_HEADER = 8, PIXEL_HALF = 1, PIXEL_FLOAT = 2, OFFSETS_AT_ONCE = 1024 };

static size_t line_bytes(const Layout *layout) {
  return layout_row_bytes(layout) / (layout->half ? 2 : 1);
}

static bool add_attribute(Buffer *header, const char *name, const char *type, const void *value,
                          size_t size, Error *error) {
  const uint32_t length = (uint32_t)size;
  const Content fields[] = {{(const uint8_t *)name, strlen(name) + 1},
                            {(const uint8_t *)type, strlen(type) + 1},
                            {(const uint8_t *)&length, sizeof length},
                            {value, size}};
  for (int i = 0; i < COUNT(fields); i++)
    if (!buffer_append(header, fields[i].data, fields[i].size, error))
      return false;
  return true;
}

// EXR stores channels in alphabetical order, which is the reverse of RGBA.
static bool add_channels(Buffer *header, const Layout *layout, Error *error) {
  enum { ENTRY = 18 }; // A name of one letter, the type, four spare bytes, and two sampling rates.
  const char *names = layout->channels == 1 ? "Y" : layout->channels == 3 ? "BGR" : "ABGR";
  uint8_t list[4 * ENTRY + 1] = {0}, *entry = list;
  for (; *names; entry += ENTRY) {
    entry[0] = (uint8_t)*names++;
    entry[2] = layout->half ? PIXEL_HALF : PIXEL_FLOAT;
    entry[10] = entry[14] = 1;
  }
  return add_attribute(header, "channels", "chlist", list, (size_t)(entry - list) + 1, error);
}

static bool begin(Writer *writer, Error *error) {
  const Layout *layout = &writer->layout;
  const uint8_t start[] = {0x76, 0x2F, 0x31, 0x01, 2, 0, 0, 0}, zero = 0;
  const int32_t window[] = {0, 0, (int32_t)layout->width - 1, (int32_t)layout->height - 1};
  const float one = 1, centre[] = {0, 0};
  Buffer *header = &writer->held;
  if (!buffer_append(header, start, sizeof start, error) || !add_channels(header, layout, error) ||
      !add_attribute(header, "compression", "compression", &zero, 1, error) ||
      !add_attribute(header, "dataWindow", "box2i", window, sizeof window, error) ||
      !add_attribute(header, "displayWindow", "box2i", window, sizeof window, error) ||
      !add_attribute(header, "lineOrder", "lineOrder", &zero, 1, error) ||
      !add_attribute(header, "pixelAspectRatio", "float", &one, sizeof one, error) ||
      !add_attribute(header, "screenWindowCenter", "v2f", centre, sizeof centre, error) ||
      !add_attribute(header, "screenWindowWidth", "float", &one, sizeof one, error) ||
      (layout->tag &&
       !add_attribute(header, "comments", "string", layout->tag, strlen(layout->tag), error)) ||
      !buffer_append(header, &zero, 1, error) ||
      !stream_write(&writer->stream, header->data, header->size, error))
    return false;

  uint64_t offsets[OFFSETS_AT_ONCE],
      offset = header->size + (uint64_t)layout->height * sizeof(uint64_t);
  for (int64_t y = 0; y < layout->height; y += OFFSETS_AT_ONCE) {
    const int64_t count = smaller(OFFSETS_AT_ONCE, layout->height - y);
    for (int64_t i = 0; i < count; i++, offset += LINE_HEADER + line_bytes(layout))
      offsets[i] = offset;
    if (!stream_write(&writer->stream, offsets, (size_t)count * sizeof(uint64_t), error))
      return false;
  }
  return true;
}

static bool check_halves(const Layout *layout, const Strip *strip, Error *error) {
  for (int64_t y = 0; layout->half && y < strip->rows; y++) {
    const float *row = strip_row(strip, y);
    int overflows = 0;
    for (int64_t i = 0; i < layout->width * layout->channels; i++)
      overflows |= (fabsf(row[i]) >= HALF_OVERFLOW) & (fabsf(row[i]) < INFINITY);
    if (overflows)
      return fail(error,
                  "it has values past 65504, which depth=16 would make infinite; use depth=32");
  }
  return true;
}

static bool encode(const Layout *layout, Strip *strip, Buffer *scratch, Error *error) {
  (void)scratch;
  const size_t size = (LINE_HEADER + line_bytes(layout)) * (size_t)strip->rows;
  strip->encoded.size = 0;
  if (!check_halves(layout, strip, error) || !buffer_reserve(&strip->encoded, size, error))
    return false;
  strip->encoded.size = size;
  uint8_t *to = strip->encoded.data;
  const int64_t width = layout->width, channels = layout->channels;
  for (int64_t y = 0; y < strip->rows; y++, to += LINE_HEADER + line_bytes(layout)) {
    const int32_t header[] = {(int32_t)(strip->first_row + y), (int32_t)line_bytes(layout)};
    memcpy(to, header, sizeof header);
    for (int64_t i = 0; i < channels; i++) {
      const float *from = (const float *)strip_row(strip, y) + channels - 1 - i;
      if (layout->half)
        for (int64_t x = 0; x < width; x++)
          ((uint16_t *)(to + LINE_HEADER))[i * width + x] = float_to_half(from[x * channels]);
      else
        for (int64_t x = 0; x < width; x++)
          ((float *)(to + LINE_HEADER))[i * width + x] = from[x * channels];
    }
  }
  return true;
}

const Format format_exr = {
    .extension = "exr",
    .summary = "OpenEXR, uncompressed; 16 is half precision",
    .depths = {32, 16},
    .floats = true,
    .light = USAGE_LINEAR,
    .premultiplies = true,
    .has_tag = true,
    .begin = begin,
    .encode = encode,
};
