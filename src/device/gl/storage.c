// Storage buffers that stay on the device.
#include "device/gl/internal.h"

bool gl_reserve_storage(Gl *gl, DeviceBuffer *buffer, size_t bytes, Error *error) {
  if (bytes <= buffer->capacity)
    return true;
  if (!buffer->name)
    glGenBuffers(1, &buffer->name);
  glBindBuffer(GL_SHADER_STORAGE_BUFFER, buffer->name);
  glBufferData(GL_SHADER_STORAGE_BUFFER, (GLsizeiptr)bytes, NULL, GL_DYNAMIC_COPY);
  buffer->capacity = gl_check(gl, "allocate scratch memory", error) ? bytes : 0;
  return buffer->capacity > 0;
}

bool gl_bind_storage(Gl *gl, int index, int64_t words, Error *error) {
  if (!gl_reserve_storage(gl, &gl->storage[index], (size_t)words * sizeof(uint32_t), error))
    return false;
  glBindBufferBase(GL_SHADER_STORAGE_BUFFER, (GLuint)index, gl->storage[index].name);
  return true;
}
