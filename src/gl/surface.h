// Textures of an exact size, with filtering, which shaders can sample as images.
#pragma once

#include "gl/gl.h"

// A texture of an exact size, which belongs to the caller.
typedef struct {
  Texels texels; // With TEXELS_PLANE it reads as grey.
  int64_t width, height;
  bool opaque; // Its alpha reads as 1.
  bool repeats;
  bool dirty; // Its content is undefined. Clearing is slow on cards with few raster units.
} SurfaceShape;

// Unless it is dirty, it starts as transparent black. NULL on failure.
Texture *gl_new_surface(Gl *gl, SurfaceShape shape, Error *error);
void gl_free_surface(Gl *gl, Texture *surface); // NULL is allowed.
void gl_clear_surface(Texture *surface);
void gl_update_mipmaps(Texture *surface);
Rect gl_surface_rect(const Texture *surface);

// Scales if the sizes differ.
void gl_copy(Gl *gl, const Texture *from, Rect source, Texture *to, Rect target, bool flip);
