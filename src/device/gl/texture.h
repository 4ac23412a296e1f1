// Textures, which the context owns and reuses: allocating one costs far more than a pass over it.
#pragma once

#include "device/gl/gl.h"

// FLOAT, VEC2 and VEC4 hold floats for later passes. U8, U16 and F32 hold a file's samples,
// and U64 and U128 its blocks.
typedef enum {
  TEXELS_FLOAT,
  TEXELS_VEC2,
  TEXELS_VEC4,
  TEXELS_U8,
  TEXELS_U16,
  TEXELS_F32,
  TEXELS_U64,
  TEXELS_U128,
  TEXELS_BYTES, // RGBA, with 8 bits for each.
  TEXELS_DEPTH
} Texels;

static inline Texels float_texels(int channels) {
  return channels == 1 ? TEXELS_FLOAT : TEXELS_VEC4;
}

static inline Texels sample_texels(int depth) {
  if (depth > 32)
    return depth == 64 ? TEXELS_U64 : TEXELS_U128;
  return depth == 8 ? TEXELS_U8 : depth == 16 ? TEXELS_U16 : TEXELS_F32;
}

// A kernel fetches single texels, so it may be given a larger texture than it asked for. Any other
// has its exact size and linear filtering, and one of TEXELS_FLOAT reads as grey.
typedef enum { SAMPLING_FETCHED, SAMPLING_CLAMPED, SAMPLING_REPEATED } Sampling;

typedef struct {
  Texels texels;
  Size size;
  Sampling sampling;
  bool opaque; // Its alpha reads as 1.
} TextureShape;

typedef struct Texture Texture;

typedef struct {
  Texture *texture;
  int x, y; // Where a pass's first pixel lies in it.
} TextureView;

// Its content is undefined. NULL on failure.
Texture *gl_take_texture(Gl *gl, TextureShape shape, Error *error);
void gl_give_back(Texture *texture); // NULL is allowed.

// Fills the texture's first rows and columns from rows that are `stride` texels apart.
void gl_upload(Texture *texture, Size size, const void *texels, int64_t stride);

// Waits for the device, and reads floats into rows that are `stride` texels apart.
bool gl_download(Gl *gl, TextureView from, Size size, float *to, int64_t stride, Error *error);

// To transparent black. This and copying are slow on cards with few raster units.
void gl_clear_texture(Texture *texture);

// Scales if the sizes differ.
void gl_copy(Gl *gl, const Texture *from, Rect source, Texture *to, Rect target, bool flip);

// For a texture that is sampled.
void gl_update_mipmaps(Texture *texture);

// A row of RGBA floats, valid until the next call. The same entries are not uploaded twice running.
Texture *gl_table(Gl *gl, const float *entries, int count, Error *error);
