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
  float bound;         // From raster_read: as that of a node.
} Raster;

// What a file without a header cannot say. Zeros are unknown, but `slices` is at least 1.
typedef struct {
  int64_t width, height, slices;
  int depth;
} RawHint;

// Refuses a depth that is missing or wrong for the name, without opening the file.
bool raster_check_hint(const char *path, RawHint hint, Error *error);

// "-" is stdin. Denormals become zero. The raster needs raster_free even after a failure, whose
// message names the file.
bool raster_read(const char *path, RawHint hint, Raster *raster, Error *error);
void raster_free(Raster *raster);

static inline size_t raster_bytes(const Raster *raster) {
  return (size_t)(raster->width * raster->height * raster->slices) *
         (size_t)(raster->channels * raster->depth / 8);
}

// ---- For the decoders ----

// Given the shape, the first checks it against the limits; the second also allocates the samples.
bool raster_check(const Raster *raster, Error *error);
bool raster_allocate(Raster *raster, Error *error);

typedef bool Decoder(Content content, Raster *raster, Error *error);
Decoder decode_png, decode_exr, decode_npy, decode_stb;
bool decode_raw(Content content, RawHint hint, Raster *raster, Error *error);

#define fail_truncated(error) fail(error, "the file is truncated")
