// What the decoders of image files share, and the steps that follow each of them.
#pragma once

#include "io/raster.h"

// Replaces all that a raster says of its image. Its limit on memory stays.
static inline void raster_describe(Raster *raster, Raster description) {
  description.most_bytes = raster->most_bytes;
  *raster = description;
}

#define fail_truncated(error) fail(error, "the file is truncated")

typedef bool Decoder(Content content, ReadHint hint, Raster *raster, Error *error);
Decoder decode_png, decode_tiff, decode_exr, decode_npy, decode_bmp, decode_pnm, decode_stb,
    decode_jpeg, decode_radiance, decode_tga, decode_raw, decode_hgt, decode_dds, decode_ktx2,
    decode_webp;

// The metadata parser of decode_jpeg, which reads the profile, the tag and the orientation.
bool jpeg_read_segments(Content content, Raster *raster, int *orientation, Error *error);

// In a raster of floats, replaces each sample that equals `mark` with NaN.
void raster_mark_holes(Raster *raster, float mark);

// EXIF and TIFF define 1 to 8.
enum { ORIENTATION_UPRIGHT = 1, ORIENTATION_MIRRORED = 2, ORIENTATION_FLIPPED = 4 };

// Reads the orientation from an EXIF block, which starts with II or MM. The default is upright.
int exif_orientation(Content exif);

// Rotates and mirrors each slice. An orientation outside 2..8 leaves it unchanged.
bool raster_turn_upright(Raster *raster, int orientation, Error *error);

// Frees the raster's samples, and replaces it with `copy`, which differs in its shape and samples.
void raster_replace(Raster *raster, const Raster *copy);

// ---- After decoding ----

// Fills in the fields marked "From raster_survey" above, and flushes denormals to zero.
void raster_survey(Raster *raster);

// Whether there is an alpha channel, and it is 1 everywhere.
bool raster_is_opaque(const Raster *raster);

// What a sample of the visible pixels looks like. All are false for fewer than three channels.
typedef struct {
  bool is_unit_vectors;    // Nearly all, whichever way they face.
  bool looks_like_normals; // Unit vectors that face the viewer, and are not all the same.
  bool may_be_normals;     // They face the viewer on the whole, whatever their lengths.
  bool looks_like_picture; // Its channels rise and fall together, as under light and shade.
} Appearance;

Appearance raster_appearance(const Raster *raster);

// Surveys a raster, decides its usage and alpha, and converts its colours to sRGB or linear light.
bool raster_interpret(Raster *raster, const char *path, ReadHint hint, Error *error);

// Converts a colour raster from its file's colour space to sRGB, or to linear light if its samples
// are floats. If the samples are already linear, only the raster's usage changes.
bool profile_apply(Raster *raster, Error *error);
