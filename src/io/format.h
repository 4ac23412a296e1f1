// File formats. An image is written as strips of rows, which are encoded on any thread and in any
// order, then appended in order.
#pragma once

#include "base/buffer.h"
#include "base/rect.h"
#include "base/text.h"
#include "codec/texture_codec.h"
#include "io/stream.h"
#include "io/usage.h"

// What the slices of a texture are. A cube's are its faces: +X, -X, +Y, -Y, +Z and -Z.
typedef enum { LAYERS_VOLUME, LAYERS_ARRAY, LAYERS_CUBE } Layering;
#define LAYERING_NAMES "volume", "array", "cube"
extern const char *const layering_names[];
enum { CUBE_FACES = 6 };

enum { MAX_MIP_LEVELS = 16, MAX_TEXTURE_SIDE = 1 << (MAX_MIP_LEVELS - 1) };

// Describes the samples of one file. Channels are interleaved, in the machine's byte order.
typedef struct {
  int64_t width, height;
  int64_t slices; // Above 1 only in formats with `volumes`. `height` then spans all slices.
  int channels;   // 1, 3 or 4; or with BC5, 2.
  int depth;      // 8 or 16 for unsigned integers, 32 for floats, 64 or 128 for encoded blocks.
  bool half;      // The samples arrive as 32-bit floats, and are stored as half floats.
  bool premultiplied;
  const char *tag; // See io/usage.h. NULL if the file needs none.

  // Only for formats with `textures`. The fields above then describe the first level's pixels.
  Codec codec;
  int levels;
  Layering layering;
  bool srgb, flipped;
  // For a DDS loader that knows little: sRGB is not marked, and plain pixels are in the order BGRA.
  bool is_oldest_dds;
} Layout;

static inline bool layout_is_volume(const Layout *layout) {
  return layout->layering == LAYERS_VOLUME && layout->slices > 1;
}

// False for a single flat picture.
static inline bool layout_has_layers(const Layout *layout) {
  return layout->slices > 1 || layout->layering != LAYERS_VOLUME;
}

static inline Size layout_slice_size(const Layout *layout) {
  return (Size){layout->width, layout->height / layout->slices};
}

typedef struct {
  const uint8_t *pixels; // The first row; borrowed until the strip is appended.
  ptrdiff_t stride;      // Bytes to the next row of the file; negative when flipped.
  const uint8_t *coded;  // The rows as the GPU has encoded them; NULL if `pixels` is to be encoded.
  size_t row_bytes;      // The size of one row of `pixels`.
  int64_t first_row, rows;
  int level;         // The mip level. Rows count from 0 in each level, and may be block rows.
  Buffer quantized;  // Storage for `pixels`, if floats had to be converted to integers.
  Buffer encoded;    // The result of `encode`. Its memory is reused from strip to strip.
  uint32_t checksum; // For the format's own use.
} Strip;

static inline const void *strip_row(const Strip *strip, int64_t y) {
  return strip->pixels + y * strip->stride;
}

typedef struct Format Format;

// A finished file that goes into another, or that the other refers to.
typedef struct {
  const char *path; // NULL if there is no such part.
  Content bytes;    // Empty unless it is embedded.
} Part;

enum { MAX_PARTS = 8 };

typedef struct {
  const Format *format;
  Layout layout;
  Stream stream;
  Buffer held;       // For the format's own use.
  uint32_t checksum; // For the format's own use.
} Writer;

struct Format {
  const char *extension;
  const char *summary;
  int depths[3];                // The default comes first; zeros fill the rest.
  int64_t max_side, max_pixels; // 0 if the format has no limit of its own.
  bool floats;                  // Depth 16 means half floats, so it always receives floats.
  bool volumes;                 // It stores slices in sequence. Other formats get an atlas.
  bool textures;                // It supports mipmaps and block compression.

  Usage light;        // The colour space that colour is converted to. USAGE_DATA converts nothing.
  bool premultiplies; // By default, it stores colour premultiplied by alpha.
  bool is_always_rgb; // It cannot store a single channel, or alpha.
  bool has_tag;       // It can store the tag of io/usage.h.
  bool follows_input_depth; // Its default depth is enough to keep the inputs' precision.

  // All four are optional. `encode` may run on any thread, and gets that thread's scratch memory.
  bool (*begin)(Writer *writer, Error *error);
  bool (*encode)(const Layout *layout, Strip *strip, Buffer *scratch, Error *error);
  bool (*append)(Writer *writer, const Strip *strip, Error *error);
  bool (*end)(Writer *writer, Error *error);

  // Instead of those four: writes a file that has no pixels of its own.
  bool (*assemble)(Stream *stream, const void *description, const Part parts[MAX_PARTS],
                   Error *error);

  // Set only if OpenGL can do most of the work of `encode`. Returns the bytes to reserve for each
  // row of Strip.coded.
  size_t (*coded_row_bytes)(const Layout *layout);
};

extern const Format *const formats[]; // Ends with NULL.
extern const Format format_png, format_raw, format_r8, format_r16, format_r32, format_npy,
    format_csv, format_exr, format_tif, format_tga, format_bmp, format_jpg, format_hdr, format_dds,
    format_ktx2, format_glb, format_gltf;

// A KTX2 whose strips are RGBA pixels, to be encoded as ASTC. They must be whole rows of blocks.
// Planning swaps it in last, so no code after that may compare a format with format_ktx2.
extern const Format format_ktx2_astc;

// Each finds a format by its extension, in any letter case, and returns NULL if there is none.
// format_named accepts the extension with or without its dot.
const Format *format_named(const char *extension);
const Format *format_of_path(const char *path);
Line format_names(void);
Line format_depths(const Format *format, const char *separator); // The default comes first.

// Appends the header of a NumPy file, for an array whose shape is the `count` numbers in `sides`.
bool npy_add_header(Buffer *bytes, int depth, const int64_t *sides, int count, Error *error);

bool format_is_raw(const Format *format); // Whether its files have no header. NULL is allowed.

static inline size_t layout_row_bytes(const Layout *layout) {
  return (size_t)layout->width * (size_t)(layout->channels * layout->depth / 8);
}

// Appends the strip's samples to `writer->held`.
bool writer_hold_samples(Writer *writer, const Strip *strip, Error *error);

// The default `append`: writes the result of the format's `encode`, or without one the raw samples.
bool writer_write_strip(Writer *writer, const Strip *strip, Error *error);

// Set the writer's format and layout first. The other arguments are as for stream_open.
bool writer_open(Writer *writer, StreamKind kind, const char *path, Error *error);
bool writer_append(Writer *writer, const Strip *strip, Error *error);
bool writer_end(Writer *writer, Error *error);
void writer_close(Writer *writer); // Safe in any state.
