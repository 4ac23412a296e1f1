// Reading images into memory, and finding out what they hold.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/buffer.h"
#include "io/storage.h"
#include "io/usage.h"

#define MAX_RASTER_PIXELS (INT64_C(1) << 30) // Over all slices.
enum { MAX_RASTER_SIDE = 1 << 24 };

// What a file says of its colours. A zeroed one is sRGB. An ICC profile overrules the rest.
typedef struct {
  Buffer icc;
  const char *damage;  // Why its ICC profile could not be taken out of the file; may be NULL.
  double gamma;        // Light is a sample to this power.
  double primaries[8]; // The x and y of white, red, green and blue.
} ColourSpace;

// Channels are interleaved, and the top row comes first. A zeroed raster is empty.
typedef struct {
  int64_t width, height, slices;
  int channels;        // 1 to 4.
  bool grey_and_alpha; // What two channels mean; otherwise they are red and green.
  int depth;           // 8 or 16 for unsigned integers, 32 for floats.
  void *samples;       // From malloc.

  // A decoder sets those of these that apply.
  Usage format_usage; // Of a file of this format that has several channels and says no more.
  UsageKeys tag;
  AlphaKey alpha;     // What the file says of its fourth channel. raster_interpret settles it.
  bool premultiplies; // Its format has light multiplied by alpha, unless it says otherwise.
  ColourSpace space;
  int bits;         // The depth that an output needs to keep its values, if not `depth` or 8.
  bool is_measured; // Its samples are in a unit such as metres.
  Buffer unread;    // A warning of the parts that were left out.

  // From raster_survey.
  float bound; // As that of a node.
  bool has_nan;
  bool exceeds_unit_range; // Many of its values lie well outside 0..1.
  bool is_grey;            // Its red, green and blue are all equal.
  bool is_opaque;          // It has alpha, which is 1 everywhere.
  bool tiles[2];           // Across and down.

  Meaning meaning; // From raster_interpret.
} Raster;

typedef struct {
  // What a file without a header cannot say. Zeros are unknown, but `slices` is at least 1.
  int64_t width, height, slices;
  int depth;
  UsageKeys keys;
  bool as_stored;  // No orientation, window, profile, scale or mark of holes is applied.
  bool may_shrink; // Even while it is read, which would crash a reader that had mapped it.
} ReadHint;

// Refuses keys that contradict each other, and a depth that is missing or wrong for the name,
// without opening the file.
bool raster_check_hint(const char *path, ReadHint hint, Error *error);

// "-" is stdin. The raster needs raster_free even after a failure, whose
// message names the file.
bool raster_read(const Storage *storage, const char *path, ReadHint hint, Raster *raster,
                 Error *error);
void raster_free(Raster *raster);

static inline size_t raster_pixel_bytes(const Raster *raster) {
  return (size_t)(raster->channels * raster->depth / 8);
}

static inline size_t raster_bytes(const Raster *raster) {
  return (size_t)(raster->width * raster->height * raster->slices) * raster_pixel_bytes(raster);
}

// In the first slice.
static inline void *raster_pixel(const Raster *raster, int64_t x, int64_t y) {
  return (uint8_t *)raster->samples + (size_t)(y * raster->width + x) * raster_pixel_bytes(raster);
}

// A sample of any slice, by its index, as an image has it.
static inline float raster_sample(const Raster *raster, int64_t index) {
  return raster->depth == 8    ? (float)((const uint8_t *)raster->samples)[index] / 255
         : raster->depth == 16 ? (float)((const uint16_t *)raster->samples)[index] / 65535
                               : ((const float *)raster->samples)[index];
}

static inline bool raster_has_alpha(const Raster *raster) {
  return raster->channels == 4 || (raster->channels == 2 && raster->grey_and_alpha);
}

static inline int raster_colour_channels(const Raster *raster) {
  return raster->channels - raster_has_alpha(raster);
}

// ---- For the decoders ----

// Given the shape, the first checks it against the limits; the second also allocates the samples.
bool raster_check(const Raster *raster, Error *error);
bool raster_allocate(Raster *raster, Error *error);

typedef bool Decoder(Content content, ReadHint hint, Raster *raster, Error *error);
Decoder decode_png, decode_tiff, decode_exr, decode_npy, decode_bmp, decode_pnm, decode_stb,
    decode_jpeg, decode_radiance, decode_tga, decode_raw, decode_hgt;

// The part of decode_jpeg that is our own parser: it reads the profile, the tag and the
// orientation.
bool jpeg_read_segments(Content content, Raster *raster, int *orientation, Error *error);

// For floats: those that equal the mark become NaN.
void raster_mark_holes(Raster *raster, float mark);

// Frees the raster's samples, and makes it that copy of itself with new ones.
void raster_replace(Raster *raster, const Raster *copy);

// ---- After decoding ----

// Finds the facts about the samples. It also makes denormals zero.
void raster_survey(Raster *raster);

// Whether nearly all its pixels are unit vectors that face the viewer, and they vary.
bool raster_looks_like_normals(const Raster *raster);

// Settles the meaning and the alpha of a surveyed raster, and brings its colours to sRGB or to
// linear light.
bool raster_interpret(Raster *raster, const char *path, ReadHint hint, Error *error);

#define fail_truncated(error) fail(error, "the file is truncated")
