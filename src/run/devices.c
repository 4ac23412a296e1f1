// The engine's two devices, and their buffers.
#include "run/internal.h"

Device engine_device(Engine *engine, Processor processor, int worker) {
  Device device = processor == ON_CPU ? (Device){&cpu_functions, &engine->store} : engine->gpu;
  device.pool = engine->pool;
  device.worker = worker;
  return device;
}

void *engine_allocate(Engine *engine, BufferShape shape, int worker, Error *error) {
  const Device device = engine_device(engine, shape.processor, worker);
  return device.functions->allocate(&device, shape, error);
}

void engine_release(Engine *engine, Processor processor, void **buffer) {
  if (!*buffer)
    return;
  const Device device = engine_device(engine, processor, 0);
  device.functions->release(&device, *buffer);
  *buffer = NULL;
}
