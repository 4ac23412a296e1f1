// Reading images into memory, with their samples as stored.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"
#include "os/input.h"

#define MAX_RASTER_PIXELS (INT64_C(1) << 30) // Over all slices.
enum { MAX_RASTER_SIDE = 1 << 24 };

// Channels are interleaved, and the top row comes first. A zeroed raster is empty.
typedef struct {
  int64_t width, height, slices;
  int channels;        // 1 to 4.
  bool grey_and_alpha; // What two channels mean; otherwise they are red and green.
  int depth;           // 8 or 16 for unsigned integers, 32 for floats.
  void *samples;       // From malloc.
  bool says_premultiplied, has_more_pages;

  // From raster_survey.
  float bound;            // As that of a node.
  bool strays;            // Many of its values lie well outside 0..1.
  bool is_deep;           // Its 16-bit integers would lose something at 8 bits.
  bool is_grey_as_colour; // It becomes red, green and blue that are all equal.
} Raster;

typedef struct {
  // What a file without a header cannot say. Zeros are unknown, but `slices` is at least 1.
  int64_t width, height, slices;
  int depth;
  bool as_stored;  // No orientation and no window is applied.
  bool may_shrink; // Even while it is read, which would crash a reader that had mapped it.
} ReadHint;

// Refuses a depth that is missing or wrong for the name, without opening the file.
bool raster_check_hint(const char *path, ReadHint hint, Error *error);

// "-" is stdin. The raster needs raster_free even after a failure, whose
// message names the file.
bool raster_read(const char *path, ReadHint hint, Raster *raster, Error *error);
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

// ---- For the decoders ----

// Given the shape, the first checks it against the limits; the second also allocates the samples.
bool raster_check(const Raster *raster, Error *error);
bool raster_allocate(Raster *raster, Error *error);

typedef bool Decoder(Content content, ReadHint hint, Raster *raster, Error *error);
Decoder decode_png, decode_tiff, decode_exr, decode_npy, decode_bmp, decode_pnm, decode_stb,
    decode_jpeg, decode_tga, decode_raw, decode_hgt;

// After decoding. It also makes denormals zero.
void raster_survey(Raster *raster);

#define fail_truncated(error) fail(error, "the file is truncated")
