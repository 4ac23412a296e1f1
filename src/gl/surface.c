// Textures of an exact size, with filtering, as other people's shaders expect them.
#include <stdlib.h>

#include "gl/internal.h"

void gl_free_surface(Texture *surface) {
  if (surface)
    glDeleteTextures(1, &surface->name);
  free(surface);
}

void gl_clear_surface(Texture *surface) {
  attach_texture(surface);
  glClearBufferfv(GL_COLOR, 0, (const GLfloat[4]){0});
}

// The surface is still bound from its allocation.
static void set_sampling(SurfaceShape shape) {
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
  Texture *surface = calloc(1, sizeof *surface);
  if (!surface) {
    (void)fail_memory(error);
    return NULL;
  }
  surface->texels = shape.texels;
  if (!allocate_texture(gl, surface, shape.width, shape.height, error)) {
    gl_free_surface(surface);
    return NULL;
  }
  if (shape.texels != TEXELS_DEPTH) {
    set_sampling(shape);
    gl_clear_surface(surface);
  }
  return surface;
}

void gl_update_mipmaps(Texture *surface) {
  bind_texture(SPARE_UNIT, surface);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 32);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  glGenerateMipmap(GL_TEXTURE_2D);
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
