// Textures. The context owns and reuses them, because allocating one costs far more than a pass
// over it.
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "device/gl/internal.h"

const TexelFormat gl_texel_formats[] = {
    [TEXELS_FLOAT] = {"FLOAT", GL_R32F, GL_RED, GL_FLOAT, 4},
    [TEXELS_VEC2] = {"VEC2", GL_RG32F, GL_RG, GL_FLOAT, 8},
    [TEXELS_VEC4] = {"VEC4", GL_RGBA32F, GL_RGBA, GL_FLOAT, 16},
    [TEXELS_U8] = {"U8", GL_R8UI, GL_RED_INTEGER, GL_UNSIGNED_BYTE, 1},
    [TEXELS_U16] = {"U16", GL_R16UI, GL_RED_INTEGER, GL_UNSIGNED_SHORT, 2},
    [TEXELS_F32] = {"F32", GL_R32F, GL_RED, GL_FLOAT, 4},
    [TEXELS_U64] = {"U64", GL_RG32UI, GL_RG_INTEGER, GL_UNSIGNED_INT, 8},
    [TEXELS_U128] = {"U128", GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT, 16},
    [TEXELS_BYTES] = {NULL, GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4},
    [TEXELS_DEPTH] = {NULL, GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, 4},
};

Texels gl_buffer_texels(int sample_bits, int channels) {
  if (sample_bits == 0)
    return channels == 1 ? TEXELS_FLOAT : TEXELS_VEC4;
  if (sample_bits > 32)
    return sample_bits == 64 ? TEXELS_U64 : TEXELS_U128;
  return sample_bits == 8 ? TEXELS_U8 : sample_bits == 16 ? TEXELS_U16 : TEXELS_F32;
}

void gl_bind_texture(int unit, const Texture *texture) {
  glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
  glBindTexture(GL_TEXTURE_2D, texture ? texture->name : 0);
}

void gl_attach(GLenum attachment, const Texture *texture) {
  if (texture)
    texture->gl->needs_barrier = true;
  glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture ? texture->name : 0, 0);
}

// ---- The pool ----

int64_t gl_shape_bytes(TextureShape shape) {
  return shape.size.width * shape.size.height * gl_texel_formats[shape.texels].bytes;
}

static void delete_texture(Gl *gl, Texture **link) {
  Texture *texture = *link;
  *link = texture->next;
  gl->texture_bytes -= gl_shape_bytes(texture->shape);
  glDeleteTextures(1, &texture->name);
  free(texture);
}

// Deletes one spare of the same format and sampling, so that spares of the wrong size do not pile
// up. It also deletes as many other spares as the budget requires.
static void make_room(Gl *gl, TextureShape shape) {
  bool replaced = false;
  for (Texture **link = &gl->textures; *link;) {
    const TextureShape spare = (*link)->shape;
    const bool alike =
        !replaced && spare.texels == shape.texels && spare.sampling == shape.sampling;
    if (!(*link)->taken &&
        (alike || gl->texture_bytes + gl_shape_bytes(shape) > gl->texture_budget)) {
      replaced |= alike;
      delete_texture(gl, link);
    } else {
      link = &(*link)->next;
    }
  }
}

static void set_sampling(const Texture *texture) {
  const TextureShape shape = texture->shape;
  const bool filtered = shape.sampling != SAMPLING_FETCHED;
  const bool grey = filtered && shape.texels == TEXELS_FLOAT;
  const GLint filter = filtered ? GL_LINEAR : GL_NEAREST;
  const GLint wrap = shape.sampling == SAMPLING_CLAMPED ? GL_CLAMP_TO_EDGE : GL_REPEAT;
  const GLint swizzle[] = {GL_RED, grey ? GL_RED : GL_GREEN, grey ? GL_RED : GL_BLUE,
                           shape.opaque ? GL_ONE : GL_ALPHA};
  gl_bind_texture(SPARE_UNIT, texture);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
  glTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_RGBA, swizzle);
}

static bool allocate(Texture *texture, Error *error) {
  const TextureShape shape = texture->shape;
  const TexelFormat *format = &gl_texel_formats[shape.texels];
  glGenTextures(1, &texture->name);
  set_sampling(texture);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
  glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format->internal_format, (GLsizei)shape.size.width,
               (GLsizei)shape.size.height, 0, format->format, format->type, NULL);
  GLenum status = GL_FRAMEBUFFER_COMPLETE;
  if (shape.texels != TEXELS_DEPTH) {
    gl_attach(GL_COLOR_ATTACHMENT0, texture);
    status = glCheckFramebufferStatus(GL_FRAMEBUFFER);
  }
  if (!gl_check(texture->gl, "allocate it", error))
    return false;
  if (status != GL_FRAMEBUFFER_COMPLETE)
    return fail(error, "the framebuffer is incomplete (0x%04X)", status);
  return true;
}

static bool add_texture(Gl *gl, TextureShape shape, Error *error) {
  const Size size = shape.size;
  if (larger(size.width, size.height) > gl->info.max_side)
    return refuse(error,
                  "an image of %" PRId64 "x%" PRId64
                  " is needed at once, and the device allows at most %d a side",
                  size.width, size.height, gl->info.max_side);
  make_room(gl, shape);
  Texture *texture = calloc(1, sizeof *texture);
  if (!texture)
    return fail_memory(error);
  *texture = (Texture){.next = gl->textures, .gl = gl, .shape = shape};
  gl->textures = texture;
  gl->texture_bytes += gl_shape_bytes(shape);
  if (allocate(texture, error))
    return true;
  delete_texture(gl, &gl->textures);
  return blame(error, "a texture of %" PRId64 "x%" PRId64, size.width, size.height);
}

static bool can_serve(TextureShape spare, TextureShape wanted) {
  if (spare.texels != wanted.texels || spare.sampling != wanted.sampling)
    return false;
  if (wanted.sampling != SAMPLING_FETCHED)
    return size_equals(spare.size, wanted.size);
  return spare.size.width >= wanted.size.width && spare.size.height >= wanted.size.height;
}

// Returns the smallest spare that can serve, or NULL.
static Texture *find_spare(const Gl *gl, TextureShape shape) {
  Texture *best = NULL;
  for (Texture *texture = gl->textures; texture; texture = texture->next)
    if (!texture->taken && can_serve(texture->shape, shape) &&
        (!best || gl_shape_bytes(texture->shape) < gl_shape_bytes(best->shape)))
      best = texture;
  return best;
}

Texture *gl_take_texture(Gl *gl, TextureShape shape, Error *error) {
  Texture *texture = find_spare(gl, shape);
  if (texture && shape.sampling != SAMPLING_FETCHED) {
    texture->shape = shape;
    set_sampling(texture);
  }
  if (!texture) {
    if (!add_texture(gl, shape, error))
      return NULL;
    texture = gl->textures;
  }
  texture->taken = true;
  return texture;
}

void gl_give_back(Texture *texture) {
  if (texture)
    texture->taken = false;
}

// Frees only the structs. Destroying the context deletes OpenGL's textures.
void gl_free_textures(Gl *gl) {
  while (gl->textures) {
    Texture *texture = gl->textures;
    gl->textures = texture->next;
    free(texture);
  }
  buffer_free(&gl->table_entries);
}

// ---- Reading and writing ----

// NVIDIA's driver takes several times as long to read a large picture from our own memory as this
// copy takes. Returns whether the pixels are in the buffer, which is then bound.
static bool copy_to_upload_buffer(Gl *gl, const void *texels, size_t bytes) {
  enum { LEAST_BYTES = 1 << 20, MOST_BYTES = 128 << 20 };
  if (gl->info.software || bytes < LEAST_BYTES || bytes > MOST_BYTES)
    return false;
  if (!gl->upload.name)
    glGenBuffers(1, &gl->upload.name);
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, gl->upload.name);
  if (bytes > gl->upload.capacity)
    glBufferData(GL_PIXEL_UNPACK_BUFFER, (GLsizeiptr)bytes, NULL, GL_STREAM_DRAW);
  void *mapped = glMapBufferRange(GL_PIXEL_UNPACK_BUFFER, 0, (GLsizeiptr)bytes,
                                  GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT);
  gl->upload.capacity = mapped ? (size_t)larger((int64_t)bytes, (int64_t)gl->upload.capacity) : 0;
  if (mapped)
    memcpy(mapped, texels, bytes);
  if (mapped && glUnmapBuffer(GL_PIXEL_UNPACK_BUFFER))
    return true;
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
  return false;
}

void gl_upload(Texture *texture, Size size, const void *texels, int64_t stride) {
  const TexelFormat *format = &gl_texel_formats[texture->shape.texels];
  if (texture->gl->uploads_overtake)
    gl_drain(texture->gl);
  texture->gl->needs_barrier = true;
  gl_bind_texture(SPARE_UNIT, texture);
  glPixelStorei(GL_UNPACK_ROW_LENGTH, (GLint)stride);
  const bool is_buffered = copy_to_upload_buffer(
      texture->gl, texels, (size_t)((stride * (size.height - 1) + size.width) * format->bytes));
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, (GLsizei)size.width, (GLsizei)size.height, format->format,
                  format->type, is_buffered ? NULL : texels);
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
  if (is_buffered)
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}

bool gl_download(const Device *device, View from, float *to, int64_t stride, Size size,
                 Error *error) {
  Gl *gl = device->context;
  const Texture *texture = from.buffer;
  if (!gl_finish(gl, error))
    return false;
  gl_attach(GL_COLOR_ATTACHMENT0, texture);
  glPixelStorei(GL_PACK_ROW_LENGTH, (GLint)stride);
  glReadPixels((GLint)from.x, (GLint)from.y, (GLsizei)size.width, (GLsizei)size.height,
               gl_texel_formats[texture->shape.texels].format, GL_FLOAT, to);
  glPixelStorei(GL_PACK_ROW_LENGTH, 0);
  return gl_check(gl, "read the picture back", error);
}

void gl_clear_texture(Texture *texture) {
  gl_attach(GL_COLOR_ATTACHMENT0, texture);
  if (gl_texel_formats[texture->shape.texels].format == GL_RED_INTEGER)
    glClearBufferuiv(GL_COLOR, 0, (const GLuint[4]){0});
  else
    glClearBufferfv(GL_COLOR, 0, (const GLfloat[4]){0});
}

void gl_copy(Gl *gl, const Texture *from, Rect source, Texture *to, Rect target, bool flip) {
  // llvmpipe 22 may copy stale texels when it repeats a blit and nothing has waited in between.
  if (gl->info.software)
    gl_drain(gl);
  if (!gl->copy_framebuffer)
    glGenFramebuffers(1, &gl->copy_framebuffer);
  gl_attach(GL_COLOR_ATTACHMENT0, to);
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

void gl_update_mipmaps(Texture *texture) {
  gl_bind_texture(SPARE_UNIT, texture);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 32);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  glGenerateMipmap(GL_TEXTURE_2D);
  texture->gl->needs_barrier = true;
  gl_flush(texture->gl);
}

Texture *gl_table(Gl *gl, const float *entries, int count, Error *error) {
  const size_t size = (size_t)count * 4 * sizeof(float);
  Buffer *held = &gl->table_entries;
  if (gl->table && held->size == size && memcmp(held->data, entries, size) == 0)
    return gl->table;
  gl_give_back(gl->table);
  gl->table = NULL;
  held->size = 0;
  if (!buffer_append(held, entries, size, error))
    return NULL;
  gl->table = gl_take_texture(gl, (TextureShape){TEXELS_VEC4, {count, 1}}, error);
  if (gl->table)
    gl_upload(gl->table, (Size){count, 1}, entries, count);
  return gl->table;
}
