// The uniform buffer that holds kernels' parameters. Writing to it takes as long as a small pass,
// so small parameter structs are cached in slots, where a repeated pass finds them again.
#include <string.h>

#include "device/gl/internal.h"

static void bind_slot(Gl *gl, const void *params, size_t size) {
  const int filled = (int)smaller(gl->slots_filled, PARAM_SLOTS);
  int slot = 0;
  while (slot < filled && memcmp(gl->slots[slot], params, size) != 0)
    slot++;
  if (slot == filled) {
    slot = (int)(gl->slots_filled++ % PARAM_SLOTS);
    glBufferSubData(GL_UNIFORM_BUFFER, slot * SLOT_BYTES, SLOT_BYTES,
                    memcpy(gl->slots[slot], params, size));
  }
  glBindBufferRange(GL_UNIFORM_BUFFER, 0, gl->params, slot * SLOT_BYTES, SLOT_BYTES);
}

void gl_bind_params(Gl *gl, const void *params, size_t size) {
  if (size <= SLOT_BYTES) {
    bind_slot(gl, params, size);
    return;
  }
  glBufferSubData(GL_UNIFORM_BUFFER, sizeof gl->slots, (GLsizeiptr)size, params);
  glBindBufferRange(GL_UNIFORM_BUFFER, 0, gl->params, sizeof gl->slots, MAX_PARAMS_BYTES);
}
