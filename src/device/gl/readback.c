// Reads bands back with glReadPixels into pixel buffers. The call returns at once, and encoders
// later read the result in place.
#include <stdlib.h>

#include "device/gl/internal.h"

static void drop_fence(Readback *readback) {
  if (readback->fence)
    glDeleteSync(readback->fence);
  readback->fence = NULL;
}

static void empty(Readback *readback) {
  drop_fence(readback);
  if (readback->buffer.name)
    glDeleteBuffers(1, &readback->buffer.name);
  *readback = (Readback){readback->next};
}

void gl_free_readbacks(Gl *gl) {
  while (gl->readbacks) {
    Readback *readback = gl->readbacks;
    gl->readbacks = readback->next;
    empty(readback);
    free(readback);
  }
}

static bool allocate(Gl *gl, Readback *readback, size_t bytes, Error *error) {
  empty(readback);
  glGenBuffers(1, &readback->buffer.name);
  glBindBuffer(GL_PIXEL_PACK_BUFFER, readback->buffer.name);
  if (gl->info.persistent_buffers) {
    const GLbitfield access = GL_MAP_READ_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    glBufferStorage(GL_PIXEL_PACK_BUFFER, (GLsizeiptr)bytes, NULL, access | GL_CLIENT_STORAGE_BIT);
    readback->mapped = glMapBufferRange(GL_PIXEL_PACK_BUFFER, 0, (GLsizeiptr)bytes, access);
  } else {
    glBufferData(GL_PIXEL_PACK_BUFFER, (GLsizeiptr)bytes, NULL, GL_STREAM_READ);
  }
  glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
  if (!gl_check(gl, "allocate a pixel buffer", error))
    return false;
  readback->buffer.capacity = bytes;
  return true;
}

bool gl_begin_band(const Device *device, BandRead *band, Error *error) {
  Gl *gl = device->context;
  Readback *readback = band->buffer;
  if (!readback) {
    readback = calloc(1, sizeof *readback);
    if (!readback)
      return fail_memory(error);
    readback->next = gl->readbacks;
    band->buffer = gl->readbacks = readback;
  }
  const size_t bytes = band->sweep->row_bytes * (size_t)band->rows;
  const bool coded = sweep_is_coded(band->sweep);
  band->stream = coded ? &gl->staging : &readback->buffer;
  if (coded && !gl_begin_staging(gl, bytes, error))
    return false;

  drop_fence(readback);
  if (bytes > readback->buffer.capacity)
    return allocate(gl, readback, bytes, error);
  if (readback->mapped && !gl->info.persistent_buffers) {
    glBindBuffer(GL_PIXEL_PACK_BUFFER, readback->buffer.name);
    glUnmapBuffer(GL_PIXEL_PACK_BUFFER);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    readback->mapped = NULL;
  }
  return true;
}

bool gl_read_tile(const Device *device, const BandRead *band, const Target *target, TileRows rows,
                  Error *error) {
  if (target->coded_row_bytes)
    return gl_stage_samples(device->context, rows, error);
  const Readback *readback = band->buffer;
  const Texture *texture = rows.buffer;
  const TexelFormat *format = &gl_texel_formats[texture->shape.texels];
  const Rect rect = rows.rect;
  gl_attach(GL_COLOR_ATTACHMENT0, texture);
  glBindBuffer(GL_PIXEL_PACK_BUFFER, readback->buffer.name);
  glPixelStorei(GL_PACK_ROW_LENGTH, (GLint)rows.stride);
  glReadPixels((GLint)rect.x, (GLint)rect.y, (GLsizei)rect.width, (GLsizei)rect.height,
               format->format, format->type,
               (void *)rows.offset); // NOLINT(performance-no-int-to-ptr)
  glPixelStorei(GL_PACK_ROW_LENGTH, 0);
  glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
  return true;
}

bool gl_end_band(const Device *device, const BandRead *band, Error *error) {
  Readback *readback = band->buffer;
  if (!gl_encode_png(device->context, band, &readback->buffer, error))
    return false;
  readback->fence = gl_send_fence(device->context);
  return true;
}

bool gl_await_band(const Device *device, const BandRead *band, const uint8_t **samples,
                   Error *error) {
  Gl *gl = device->context;
  if (!sweep_is_read_back(band->sweep))
    return gl_finish(gl, error);
  Readback *readback = band->buffer;
  const bool arrived = gl_await_fence(gl, readback->fence);
  drop_fence(readback);
  if (!gl->info.persistent_buffers) {
    glBindBuffer(GL_PIXEL_PACK_BUFFER, readback->buffer.name);
    readback->mapped = glMapBufferRange(GL_PIXEL_PACK_BUFFER, 0,
                                        (GLsizeiptr)readback->buffer.capacity, GL_MAP_READ_BIT);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
  }
  if (!gl_check(gl, "render and read back", error))
    return false;
  if (!arrived || !readback->mapped)
    return fail(error, "cannot read back: the OpenGL device stopped answering");
  *samples = readback->mapped;
  return true;
}
