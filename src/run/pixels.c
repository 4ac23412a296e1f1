// Buffers of floats on either processor, and copies between them.
#include <assert.h>

#include "run/internal.h"

void *pixels_take(Engine *engine, BufferShape shape, int worker, Error *error) {
  if (shape.processor == ON_GL)
    return gl_take_texture(engine->gl, (TextureShape){float_texels(shape.channels), shape.size},
                           error);
  assert(shape.channels == 1);
  return store_take(&engine->store, shape.stride, shape.size.height, worker, error);
}

void pixels_give_back(Engine *engine, Processor processor, void **buffer) {
  if (!*buffer)
    return;
  if (processor == ON_GL)
    gl_give_back(*buffer);
  else
    store_give_back(&engine->store, *buffer);
  *buffer = NULL;
}

static Rect rect_at(View view, Size size) {
  return (Rect){view.x, view.y, size.width, size.height};
}

bool pixels_copy(Engine *engine, Location from, Location to, Size size, Error *error) {
  if (from.processor == ON_CPU && to.processor == ON_CPU) {
    cpu_copy(from.view, to.view, size);
  } else if (from.processor == ON_CPU) {
    assert(to.view.x == 0 && to.view.y == 0);
    const Block *block = from.view.buffer;
    gl_upload(to.view.buffer, size, block_at(block, from.view.x, from.view.y), block->stride);
  } else if (to.processor == ON_CPU) {
    const Block *block = to.view.buffer;
    return gl_download(engine->gl, texture_view(from.view), size,
                       block_at(block, to.view.x, to.view.y), block->stride, error);
  } else {
    gl_copy(engine->gl, from.view.buffer, rect_at(from.view, size), to.view.buffer,
            rect_at(to.view, size), false);
  }
  return true;
}
