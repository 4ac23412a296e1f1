// The engine's devices, their buffers of floats, and copies between them.
#include <assert.h>

#include "run/internal.h"

Device pixels_device(Engine *engine, Processor processor, int worker) {
  if (processor == ON_CPU)
    return (Device){&cpu_functions, &engine->store, engine->pool, worker};
  return (Device){&gl_functions, engine->gl, engine->pool, worker};
}

void *pixels_take(Engine *engine, BufferShape shape, int worker, Error *error) {
  const Device device = pixels_device(engine, shape.processor, worker);
  return device.functions->allocate(&device, shape, error);
}

void pixels_give_back(Engine *engine, Processor processor, void **buffer) {
  if (!*buffer)
    return;
  const Device device = pixels_device(engine, processor, 0);
  device.functions->release(&device, *buffer);
  *buffer = NULL;
}

bool pixels_copy(Engine *engine, Location from, Location to, Size size, Error *error) {
  const Device source = pixels_device(engine, from.processor, 0);
  if (from.processor == to.processor) {
    source.functions->copy(&source, from.view, to.view, size);
    return true;
  }
  if (to.processor == ON_CPU) {
    const Block *block = to.view.buffer;
    return source.functions->read(&source, from.view, block_at(block, to.view.x, to.view.y),
                                  block->stride, size, error);
  }
  assert(to.view.x == 0 && to.view.y == 0);
  const Block *block = from.view.buffer;
  pixels_device(engine, to.processor, 0)
      .functions->upload(block_at(block, from.view.x, from.view.y), block->stride, to.view.buffer,
                         size);
  return true;
}
