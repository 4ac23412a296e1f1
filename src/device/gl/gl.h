// An OpenGL context and its textures. Only this folder calls OpenGL, and only from the thread that
// opened or adopted the context.
#pragma once

#include "device/device.h"

typedef struct Gl Gl;

const GpuInfo *gl_info(const Gl *gl);

// Waits for all queued work. Fails after a reset, or after any error since the last check.
bool gl_finish(Gl *gl, Error *error);

// Waits for the work that was queued before the previous call, to keep the queue short.
void gl_keep_up(Gl *gl);

// ---- Textures ----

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

// Its content is undefined. NULL on failure.
Texture *gl_take_texture(Gl *gl, TextureShape shape, Error *error);
void gl_give_back(Texture *texture); // NULL is allowed.

// Fills the texture's first rows and columns from rows that are `stride` texels apart.
void gl_upload(Texture *texture, Size size, const void *texels, int64_t stride);

// To transparent black. This and copying are slow on cards with few raster units.
void gl_clear_texture(Texture *texture);

// Scales if the sizes differ.
void gl_copy(Gl *gl, const Texture *from, Rect source, Texture *to, Rect target, bool flip);

// For a texture that is sampled.
void gl_update_mipmaps(Texture *texture);
