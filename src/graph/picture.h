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
  Rect region;       // Empty until the plan settles it, if no setting did.
  Fractal fractal;   // The default for each noise.
  Encoding encoding; // The default for each output.
} Picture;

static inline Rect picture_rect(const Picture *picture) {
  return (Rect){0, 0, picture->size.width, picture->size.height};
}
