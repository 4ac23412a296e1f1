// The settings that decide a job's pixels.
#pragma once

#include "base/rect.h"
#include "graph/param.h"
#include "io/format.h"

enum { MAX_SIDE = 1 << 24, DEFAULT_SIDE = 1024 };
#define MAX_ORIGIN (INT64_C(1) << 40)
#define MAX_FILE_PIXELS (INT64_C(1) << 34)
#define MAX_CELLS 0x1p31
#define MAX_VALUE 3.4028235e38 // The largest float, as --stats prints it.

typedef struct {
  int64_t octaves;
  Frequency frequency;
  double lacunarity, gain;
} Fractal;

// Zeros mean "by the file's extension".
typedef struct {
  const Format *format;
  int depth;
  bool flip;
} Encoding;

typedef struct {
  Size size;      // Zero until the plan settles it, if no setting did.
  int64_t slices; // Likewise.
  int64_t seed;
  bool seamless;
  Rect region; // Empty until the plan settles it, if no setting did.
  Size tiles;  // How many files each output is cut into, across and down.
  int64_t overlap;
  Fractal fractal;   // The default for each noise.
  Encoding encoding; // The default for each output.
} Picture;

static inline int64_t tile_count(const Picture *picture) {
  return picture->tiles.width * picture->tiles.height;
}

// The part of the region that one of those files holds.
static inline Rect tile_rect(const Picture *picture, int64_t column, int64_t row) {
  const Rect region = picture->region;
  const int64_t across = (region.width - picture->overlap) / picture->tiles.width;
  const int64_t down = (region.height - picture->overlap) / picture->tiles.height;
  return (Rect){region.x + column * across, region.y + row * down, across + picture->overlap,
                down + picture->overlap};
}

static inline Rect picture_rect(const Picture *picture) {
  return (Rect){0, 0, picture->size.width, picture->size.height};
}
