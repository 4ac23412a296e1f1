// An OpenGL context and its textures. Only this folder calls OpenGL, and only from the thread that
// opened or adopted the context.
#pragma once

#include "device/device.h"

typedef struct Gl Gl;

const GpuInfo *gl_info(const Gl *gl);

// Waits for all queued work. Fails after a reset, or after any error since the last check.
bool gl_finish(Gl *gl, Error *error);

// ---- Textures ----

// Texel formats. FLOAT, VEC2 and VEC4 hold floats for later passes. U8, U16 and F32 hold a file's
// samples, and U64 and U128 hold compressed blocks.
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

// A FETCHED texture is read one texel at a time, so it may be larger than requested. The other
// kinds have the exact size and linear filtering, and with TEXELS_FLOAT they read as grey.
typedef enum { SAMPLING_FETCHED, SAMPLING_CLAMPED, SAMPLING_REPEATED } Sampling;

typedef struct {
  Texels texels;
  Size size;
  Sampling sampling;
  bool opaque; // Its alpha reads as 1.
} TextureShape;

typedef struct Texture Texture;

// Takes a texture from the context's pool. Its content is undefined. Returns NULL on failure.
Texture *gl_take_texture(Gl *gl, TextureShape shape, Error *error);
void gl_give_back(Texture *texture); // NULL is allowed.

// Fills the texture's first rows and columns from rows that are `stride` texels apart.
void gl_upload(Texture *texture, Size size, const void *texels, int64_t stride);

// Clears to transparent black. Clearing and copying are slow on cards with few raster units.
void gl_clear_texture(Texture *texture);

// Copies a rectangle, with linear scaling if the sizes differ. `flip` turns it upside down.
void gl_copy(Gl *gl, const Texture *from, Rect source, Texture *to, Rect target, bool flip);

// Builds the mipmaps of a sampled texture, and turns on trilinear filtering.
void gl_update_mipmaps(Texture *texture);
