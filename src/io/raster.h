// Reads images into memory, and determines what they hold.
#pragma once

#include "base/rect.h"
#include "io/format.h"
#include "io/storage.h"

#define MAX_RASTER_PIXELS (INT64_C(1) << 30) // Over all slices.
enum { MAX_RASTER_SIDE = 1 << 24 };

// A file's colour space. A zeroed ColourSpace is sRGB. An ICC profile overrides the other fields.
typedef struct {
  Buffer icc;
  const char *damage;  // Why the ICC profile could not be extracted; NULL if it could.
  double gamma;        // Linear light is the sample raised to this power.
  double primaries[8]; // The x and y of white, red, green and blue.
} ColourSpace;

// Channels are interleaved, and the top row comes first. A zeroed raster is empty.
typedef struct {
  int64_t width, height, slices;
  int channels;        // 1 to 4.
  bool grey_and_alpha; // Two channels are grey and alpha, rather than red and green.
  int depth;           // 8 or 16 for unsigned integers, 32 for floats.
  void *samples;       // From malloc.
  int64_t most_bytes;  // From the ReadHint.

  // A decoder sets whichever of these its format has.
  Usage format_usage; // The format's default usage for an image of several channels.
  UsageKeys tag;
  AlphaKey alpha;     // As the file states it, until raster_interpret decides.
  bool premultiplies; // The format premultiplies colour by alpha by default.
  ColourSpace space;
  int bits;           // The output depth that keeps the file's precision; 0 derives it.
  int stored_depth;   // The bits of a sample in the file, if they are not `depth`; else 0.
  bool is_measured;   // The samples are in a unit such as metres.
  bool is_headerless; // Its shape came from the ReadHint.
  int levels;         // A texture's count of mipmap levels, of which one is read; else 0.
  Codec codec;
  Layering layering;
  bool is_srgb;  // A texture's format says so.
  Buffer unread; // A warning about the parts of the file that were skipped.

  // From raster_survey.
  float bound; // No sample's magnitude exceeds this.
  bool has_nan;
  bool exceeds_unit_range; // Many values lie well outside 0..1.
  bool is_grey;            // Red, green and blue are equal in every pixel.
  bool is_opaque;          // There is an alpha channel, and it is 1 everywhere.
  bool tiles[2];           // Whether the image tiles horizontally and vertically.

  Meaning meaning; // From raster_interpret.
  uint64_t hash;   // Of the finished samples and their shape.
} Raster;

typedef struct {
  // The shape of a headerless file. Zero means unknown, but `slices` is at least 1.
  int64_t width, height, slices;
  int depth;
  UsageKeys keys;
  int level;          // Of a texture.
  const char *part;   // Of an EXR: the name of a part or a layer; may be NULL. It is borrowed.
  bool as_stored;     // Ignore orientation, windows, profiles, scales and no-data values.
  int64_t most_bytes; // If not zero, an image whose samples take more is refused.
} ReadHint;

// Refuses contradictory keys, and a depth that is missing or does not fit the file's extension. The
// file is not opened.
bool raster_check_hint(const char *path, ReadHint hint, Error *error);

// Reads an image; "-" is stdin. Call raster_free even after a failure. Errors name the file.
bool raster_read(const Storage *storage, const char *path, ReadHint hint, Raster *raster,
                 Error *error);
void raster_free(Raster *raster);

// raster_check checks the shape against the limits. raster_allocate also allocates the samples.
bool raster_check(const Raster *raster, Error *error);
bool raster_allocate(Raster *raster, Error *error);

// raster_read for a file that is open already. Any thread may call this.
bool raster_decode(StoredFile opened, const char *path, ReadHint hint, Raster *raster,
                   Error *error);

static inline size_t raster_pixel_bytes(const Raster *raster) {
  return (size_t)(raster->channels * raster->depth / 8);
}

static inline size_t raster_bytes(const Raster *raster) {
  return (size_t)(raster->width * raster->height * raster->slices) * raster_pixel_bytes(raster);
}

// The address of a pixel. Rows count on through the slices.
static inline void *raster_pixel(const Raster *raster, int64_t x, int64_t y) {
  return (uint8_t *)raster->samples + (size_t)(y * raster->width + x) * raster_pixel_bytes(raster);
}

// The sample at a flat index over all slices. Integers are normalised to 0..1.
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
