// Textures, kept for reuse: allocating one costs far more than a pass over it.
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "gl/internal.h"

const TexelFormat texel_formats[] = {
    [TEXELS_PLANE] = {"TARGET_PLANE", GL_R32F, GL_RED, GL_FLOAT},
    [TEXELS_U8] = {"TARGET_U8", GL_R8UI, GL_RED_INTEGER, GL_UNSIGNED_BYTE},
    [TEXELS_U16] = {"TARGET_U16", GL_R16UI, GL_RED_INTEGER, GL_UNSIGNED_SHORT},
    [TEXELS_F32] = {"TARGET_F32", GL_R32F, GL_RED, GL_FLOAT},
    [TEXELS_VEC2] = {"TARGET_VEC2", GL_RG32F, GL_RG, GL_FLOAT},
    [TEXELS_VEC4] = {"TARGET_VEC4", GL_RGBA32F, GL_RGBA, GL_FLOAT},
    [TEXELS_BYTES] = {NULL, GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
    [TEXELS_DEPTH] = {NULL, GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT},
};

void bind_texture(int unit, const Texture *texture) {
  glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
  glBindTexture(GL_TEXTURE_2D, texture ? texture->name : 0);
}

void attach_texture(const Texture *texture) {
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture->name, 0);
}

bool allocate_texture(const Gl *gl, Texture *texture, int64_t width, int64_t height, Error *error) {
  if (larger(width, height) > gl->info.max_side)
    return refuse(error,
                  "an image of %" PRId64 "x%" PRId64
                  " is needed at once, and the device's end at %d a side",
                  width, height, gl->info.max_side);
  const TexelFormat *format = &texel_formats[texture->texels];
  glDeleteTextures(1, &texture->name);
  glGenTextures(1, &texture->name);
  bind_texture(SPARE_UNIT, texture);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
  glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format->internal_format, (GLsizei)width, (GLsizei)height, 0,
               format->format, format->type, NULL);
  GLenum status = GL_FRAMEBUFFER_COMPLETE;
  if (texture->texels != TEXELS_DEPTH) {
    attach_texture(texture);
    status = glCheckFramebufferStatus(GL_FRAMEBUFFER);
  }
  texture->width = texture->height = 0;
  if (!gl_check("allocate it", error) ||
      !(status == GL_FRAMEBUFFER_COMPLETE ||
        fail(error, "the framebuffer is incomplete (0x%04X)", status)))
    return blame(error, "a texture of %" PRId64 "x%" PRId64, width, height);
  texture->width = width;
  texture->height = height;
  return true;
}

// The smallest spare that fits; else one to replace, so that small ones don't pile up.
static Texture *find_spare(Gl *gl, Texels texels, int64_t width, int64_t height) {
  Texture *fitting = NULL, *other = NULL;
  for (Texture *texture = gl->textures; texture; texture = texture->next) {
    if (texture->taken || texture->texels != texels)
      continue;
    if (texture->width < width || texture->height < height)
      other = texture;
    else if (!fitting || texture->width * texture->height < fitting->width * fitting->height)
      fitting = texture;
  }
  return fitting ? fitting : other;
}

Texture *gl_take_texture(Gl *gl, Texels texels, int64_t width, int64_t height, Error *error) {
  Texture *texture = find_spare(gl, texels, width, height);
  if (!texture) {
    texture = calloc(1, sizeof *texture);
    if (!texture) {
      (void)fail_memory(error);
      return NULL;
    }
    *texture = (Texture){.next = gl->textures, .texels = texels};
    gl->textures = texture;
  }
  if ((texture->width < width || texture->height < height) &&
      !allocate_texture(gl, texture, width, height, error))
    return NULL;
  texture->taken = true;
  return texture;
}

void gl_give_back(Texture *texture) {
  if (texture)
    texture->taken = false;
}

void gl_upload(Texture *texture, int64_t width, int64_t height, const void *texels) {
  const TexelFormat *format = &texel_formats[texture->texels];
  bind_texture(SPARE_UNIT, texture);
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, (GLsizei)width, (GLsizei)height, format->format,
                  format->type, texels);
}

Texture *gl_table(Gl *gl, const float *entries, int count, Error *error) {
  const size_t size = (size_t)count * 4 * sizeof(float);
  Buffer *held = &gl->table_entries;
  if (gl->table && held->size == size && memcmp(held->data, entries, size) == 0)
    return gl->table;
  gl_give_back(gl->table);
  held->size = 0;
  gl->table = buffer_append(held, entries, size, error)
                  ? gl_take_texture(gl, TEXELS_VEC4, count, 1, error)
                  : NULL;
  if (gl->table)
    gl_upload(gl->table, count, 1, entries);
  return gl->table;
}

// The textures themselves go with the context.
void free_textures(Gl *gl) {
  while (gl->textures) {
    Texture *texture = gl->textures;
    gl->textures = texture->next;
    free(texture);
  }
}
