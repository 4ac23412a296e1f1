#include "gl/surface.h"

#include <stdlib.h>

#include "gl/internal.h"

// Spare surfaces save the next job of a batch from allocating its own.
enum { SPARE_TEXELS = 1 << 24, LEAST_COST = SPARE_TEXELS / 32 };

void free_spare_surfaces(Gl *gl, int64_t kept_texels) {
  for (Texture **link = &gl->spare_surfaces; *link;) {
    Texture *surface = *link;
    kept_texels -= larger(surface->width * surface->height, LEAST_COST);
    if (kept_texels >= 0) {
      link = &surface->next;
      continue;
    }
    *link = surface->next;
    glDeleteTextures(1, &surface->name);
    free(surface);
  }
}

void gl_free_surface(Gl *gl, Texture *surface) {
  if (!surface)
    return;
  surface->next = gl->spare_surfaces;
  gl->spare_surfaces = surface;
  free_spare_surfaces(gl, SPARE_TEXELS);
}

static Texture *take_spare(Gl *gl, SurfaceShape shape) {
  for (Texture **link = &gl->spare_surfaces; *link; link = &(*link)->next) {
    Texture *surface = *link;
    if (surface->texels == shape.texels && surface->width == shape.width &&
        surface->height == shape.height) {
      *link = surface->next;
      return surface;
    }
  }
  return NULL;
}

void gl_clear_surface(Texture *surface) {
  attach_texture(surface);
  glClearBufferfv(GL_COLOR, 0, (const GLfloat[4]){0});
}

static void set_sampling(const Texture *surface, SurfaceShape shape) {
  bind_texture(SPARE_UNIT, surface);
  const GLint wrap = shape.repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE;
  const bool grey = shape.texels == TEXELS_PLANE;
  const GLint swizzle[] = {GL_RED, grey ? GL_RED : GL_GREEN, grey ? GL_RED : GL_BLUE,
                           shape.opaque ? GL_ONE : GL_ALPHA};
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
  glTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_RGBA, swizzle);
}

Texture *gl_new_surface(Gl *gl, SurfaceShape shape, Error *error) {
  Texture *spare = take_spare(gl, shape), *surface = spare ? spare : calloc(1, sizeof *surface);
  if (!surface) {
    (void)fail_memory(error);
    return NULL;
  }
  surface->texels = shape.texels;
  if (!spare && !allocate_texture(gl, surface, shape.width, shape.height, error)) {
    gl_free_surface(gl, surface);
    return NULL;
  }
  if (shape.texels != TEXELS_DEPTH)
    set_sampling(surface, shape);
  if (shape.texels != TEXELS_DEPTH && !shape.dirty)
    gl_clear_surface(surface);
  return surface;
}

void gl_update_mipmaps(Texture *surface) {
  bind_texture(SPARE_UNIT, surface);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 32);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  glGenerateMipmap(GL_TEXTURE_2D);
  glFlush();
}

Rect gl_surface_rect(const Texture *surface) {
  return (Rect){0, 0, surface->width, surface->height};
}

void gl_copy(Gl *gl, const Texture *from, Rect source, Texture *to, Rect target, bool flip) {
  if (!gl->copy_framebuffer)
    glGenFramebuffers(1, &gl->copy_framebuffer);
  attach_texture(to);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, gl->copy_framebuffer);
  glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, from->name, 0);
  const GLint top = (GLint)target.y, bottom = (GLint)(target.y + target.height);
  const bool scaled = source.width != target.width || source.height != target.height;
  glBlitFramebuffer((GLint)source.x, (GLint)source.y, (GLint)(source.x + source.width),
                    (GLint)(source.y + source.height), (GLint)target.x, flip ? bottom : top,
                    (GLint)(target.x + target.width), flip ? top : bottom, GL_COLOR_BUFFER_BIT,
                    scaled ? GL_LINEAR : GL_NEAREST);
  glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 0, 0);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, gl->framebuffer);
}
