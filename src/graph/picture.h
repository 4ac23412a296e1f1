// The settings that decide a job's pixels.
#pragma once

#include "base/rect.h"
#include "io/format.h"
#include "io/names.h"

enum { AUTO = -1 }; // A number that the program chooses.
enum { MAX_SIDE = 1 << 24, DEFAULT_SIDE = 1024 };
#define MAX_ORIGIN (INT64_C(1) << 40)
#define MAX_FILE_PIXELS (INT64_C(1) << 34)
#define MAX_CELLS 0x1p31
#define MAX_DEGREES 36000
#define MAX_VALUE 3.4028235e38 // The largest float, as --stats prints it.

// Cells across the picture's width, height and depth; 0 where none was given.
typedef struct {
  double x, y, z;
} Frequency;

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
  Size size;      // If no setting gives it, zero until the plan decides it.
  int64_t slices; // Likewise.
  int64_t seed;
  bool seamless;
  bool says_seamless; // The user typed --seamless, so every input file is assumed to tile.
  Rect region;        // If no setting gives it, empty until the plan decides it.
  // --tiles: how many files each output is cut into, across and down. The code calls these
  // sections, since a tile is a unit of work.
  Size sections;
  int64_t overlap;
  Fractal fractal;   // The default for each noise.
  Encoding encoding; // The default for each output.
} Picture;

static inline int64_t section_count(const Picture *picture) {
  return picture->sections.width * picture->sections.height;
}

// The values of the placeholders in a file's name.
typedef struct {
  int64_t values[NAME_FIELDS];
} NameValues;

static inline NameValues picture_name_values(const Picture *picture, int64_t seed, int64_t section,
                                             int64_t slice) {
  const int64_t across = picture->sections.width;
  return (NameValues){{seed, section % across, section / across, slice}};
}

// The part of a region that one file of --tiles holds. Sections are numbered row by row.
static inline Rect section_rect(const Picture *picture, Rect region, int64_t section) {
  const int64_t across = (region.width - picture->overlap) / picture->sections.width;
  const int64_t down = (region.height - picture->overlap) / picture->sections.height;
  return (Rect){region.x + section % picture->sections.width * across,
                region.y + section / picture->sections.width * down, across + picture->overlap,
                down + picture->overlap};
}
