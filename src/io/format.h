// File formats. An image is written as strips of rows, which are encoded on any thread and in any
// order, then appended in order.
#pragma once

#include "base/buffer.h"
#include "base/rect.h"
#include "base/text.h"
#include "io/stream.h"
#include "io/usage.h"

typedef enum { CODEC_NONE, CODEC_BC1, CODEC_BC4, CODEC_BC5, CODEC_BC7 } Codec;
#define CODEC_NAMES "none", "bc1", "bc4", "bc5", "bc7"
extern const char *const codec_names[];
enum { BLOCK_SIDE = 4 };

static inline bool codec_has_srgb(Codec codec) {
  return codec != CODEC_BC4 && codec != CODEC_BC5;
}

enum { MAX_MIP_LEVELS = 16, MAX_TEXTURE_SIDE = 1 << (MAX_MIP_LEVELS - 1) };

// The shape of one file's samples. Channels are interleaved, in the machine's byte order.
typedef struct {
  int64_t width, height;
  int64_t slices; // Above 1 only in formats with `volumes`; `height` then covers them all.
  int channels;   // 1, 3 or 4; or with BC5, 2.
  int depth; // 8 or 16 for unsigned integers, 32 for floats; more for a sample that is a block.
  bool half; // The file holds those floats at half precision.
  bool premultiplied;
  const char *tag; // See io/usage.h. NULL if the file needs none.

  // For a format with `textures`. The fields above are of the first level's pixels.
  Codec codec;
  int levels;
  bool srgb, flipped;
} Layout;

static inline Size layout_slice_size(const Layout *layout) {
  return (Size){layout->width, layout->height / layout->slices};
}

typedef struct {
  const uint8_t *pixels; // The first row; borrowed until the strip is appended.
  ptrdiff_t stride;      // Bytes to the next row of the file; negative when flipped.
  const uint8_t *coded;  // Or else what the device has made of them.
  size_t row_bytes;      // Of the pixels.
  int64_t first_row, rows;
  int level;         // Of a texture. Its rows are counted by themselves, and may be of blocks.
  Buffer quantized;  // Holds the pixels, when they came as floats for an integer file.
  Buffer encoded;    // Reused from strip to strip.
  uint32_t checksum; // For the format's own use.
} Strip;

typedef struct Format Format;

typedef struct {
  const Format *format;
  Layout layout;
  Stream stream;
  Buffer held;       // For the format's own use.
  uint32_t checksum; // Likewise.
} Writer;

struct Format {
  const char *extension;
  const char *summary;
  int depths[3];      // The default comes first; zeros fill the rest.
  int64_t max_side;   // 0 when the format sets no limit of its own.
  int64_t max_pixels; // Likewise.
  bool floats;        // Its depth of 16 is half precision, and it is given floats.
  bool volumes;       // Slices follow one another, where other formats get an atlas.
  bool textures;      // It holds mipmaps and blocks.

  Usage light;        // The form in which it holds light. With USAGE_DATA, it holds any as it is.
  bool premultiplies; // It holds light multiplied by alpha.
  bool is_always_rgb; // It has no grey and no alpha.
  bool has_tag;       // It has room for one.
  bool follows_input_depth; // Its default depth keeps the bits of an input.

  // All but `append` are optional. `encode` gets scratch memory that belongs to its thread.
  bool (*begin)(Writer *writer, Error *error);
  bool (*encode)(const Layout *layout, Strip *strip, Buffer *scratch, Error *error);
  bool (*append)(Writer *writer, const Strip *strip, Error *error);
  bool (*end)(Writer *writer, Error *error);

  // Where OpenGL can do most of the work of `encode`: the room that it needs for each row.
  size_t (*coded_row_bytes)(const Layout *layout);
};

extern const Format *const formats[]; // Ends with NULL.
extern const Format format_png, format_raw, format_r8, format_r16, format_r32, format_npy,
    format_csv, format_exr, format_tif, format_tga, format_bmp, format_jpg, format_hdr, format_dds,
    format_ktx2;

// By extension, in any case, with or without its dot; NULL when unknown.
const Format *format_named(const char *extension);
const Format *format_of_path(const char *path);
Line format_names(void);
Line format_depths(const Format *format, const char *separator); // The default comes first.

// Appends the header of a NumPy file for an array with those sides.
bool npy_add_header(Buffer *bytes, int depth, const int64_t *sides, int count, Error *error);

bool format_is_raw(const Format *format); // Whether it has no header. NULL is allowed.

static inline size_t layout_row_bytes(const Layout *layout) {
  return (size_t)layout->width * (size_t)(layout->channels * layout->depth / 8);
}

// Adds the strip's samples to the writer's `held`.
bool writer_hold_samples(Writer *writer, const Strip *strip, Error *error);

// The default `append`: writes the result of the format's `encode`, or without one the raw samples.
bool writer_write_strip(Writer *writer, const Strip *strip, Error *error);

// Set the writer's format and layout first. The other arguments are as for stream_open.
bool writer_open(Writer *writer, StreamKind kind, const char *path, Error *error);
bool writer_append(Writer *writer, const Strip *strip, Error *error);
bool writer_end(Writer *writer, Error *error);
void writer_close(Writer *writer); // Safe in any state.
