#include "device/gl/readback.h"

#include "device/gl/internal.h"

static void drop_fence(Readback *readback) {
  if (readback->fence)
    glDeleteSync(readback->fence);
  readback->fence = NULL;
}

void gl_free_readback(Readback *readback) {
  drop_fence(readback);
  if (readback->buffer)
    glDeleteBuffers(1, &readback->buffer);
  *readback = (Readback){readback->next};
}

static bool allocate(Gl *gl, Readback *readback, size_t bytes, Error *error) {
  gl_free_readback(readback);
  glGenBuffers(1, &readback->buffer);
  glBindBuffer(GL_PIXEL_PACK_BUFFER, readback->buffer);
  readback->persistent = gl->info.persistent_buffers;
  if (readback->persistent) {
    const GLbitfield access = GL_MAP_READ_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    glBufferStorage(GL_PIXEL_PACK_BUFFER, (GLsizeiptr)bytes, NULL, access | GL_CLIENT_STORAGE_BIT);
    readback->mapped = glMapBufferRange(GL_PIXEL_PACK_BUFFER, 0, (GLsizeiptr)bytes, access);
  } else {
    glBufferData(GL_PIXEL_PACK_BUFFER, (GLsizeiptr)bytes, NULL, GL_STREAM_READ);
  }
  glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
  if (!gl_check(gl, "allocate a pixel buffer", error))
    return false;
  readback->capacity = bytes;
  return true;
}

bool gl_begin_readback(Gl *gl, Readback *readback, size_t bytes, Error *error) {
  drop_fence(readback);
  if (bytes > readback->capacity)
    return allocate(gl, readback, bytes, error);
  if (readback->mapped && !readback->persistent) {
    glBindBuffer(GL_PIXEL_PACK_BUFFER, readback->buffer);
    glUnmapBuffer(GL_PIXEL_PACK_BUFFER);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    readback->mapped = NULL;
  }
  return true;
}

void gl_read(Readback *readback, Texture *texture, Rect rect, size_t offset, int64_t row_texels) {
  const TexelFormat *format = &gl_texel_formats[texture->shape.texels];
  gl_attach(GL_COLOR_ATTACHMENT0, texture);
  glBindBuffer(GL_PIXEL_PACK_BUFFER, readback->buffer);
  glPixelStorei(GL_PACK_ROW_LENGTH, (GLint)row_texels);
  glReadPixels((GLint)rect.x, (GLint)rect.y, (GLsizei)rect.width, (GLsizei)rect.height,
               format->format, format->type, (void *)offset); // NOLINT(performance-no-int-to-ptr)
  glPixelStorei(GL_PACK_ROW_LENGTH, 0);
  glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
}

void gl_end_readback(Gl *gl, Readback *readback) {
  readback->fence = gl_send_fence(gl);
}

const uint8_t *gl_await_readback(Gl *gl, Readback *readback, Error *error) {
  const bool arrived = gl_await_fence(gl, readback->fence);
  drop_fence(readback);
  if (!readback->persistent) {
    glBindBuffer(GL_PIXEL_PACK_BUFFER, readback->buffer);
    readback->mapped =
        glMapBufferRange(GL_PIXEL_PACK_BUFFER, 0, (GLsizeiptr)readback->capacity, GL_MAP_READ_BIT);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
  }
  if (!gl_check(gl, "render and read back", error))
    return NULL;
  if (arrived && readback->mapped)
    return readback->mapped;
  (void)fail(error, "cannot read back: the OpenGL device stopped answering");
  return NULL;
}
