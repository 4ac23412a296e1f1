// The engine's lifetime, and the meaning of "auto".
#include <stdlib.h>

#include "job/sweep.h"

Engine *engine_create(Guard *guard, Error *error) {
  Engine *engine = calloc(1, sizeof *engine);
  if (engine)
    *engine = (Engine){.guard = guard, .store = EMPTY_STORE};
  else
    (void)fail_memory(error);
  return engine;
}

static void close_pool(Engine *engine) {
  for (int i = 0; engine->pool && engine->scratch && i < pool_threads(engine->pool); i++)
    buffer_free(&engine->scratch[i]);
  free(engine->scratch);
  pool_destroy(engine->pool);
  engine->scratch = NULL;
  engine->pool = NULL;
}

// The bands go too, since their pixel buffers belong to the context.
static void close_context(Engine *engine) {
  while (engine->spare) {
    Band *band = engine->spare;
    engine->spare = band->next;
    free_band(band);
    free(band);
  }
  gl_close(engine->gl);
  engine->gl = NULL;
}

void engine_destroy(Engine *engine) {
  if (!engine)
    return;
  close_context(engine);
  close_pool(engine);
  store_free(&engine->store);
  buffer_free(&engine->staging);
  free(engine);
}

static bool open_pool(Engine *engine, int threads, Error *error) {
  if (engine->pool && engine->scratch && pool_threads(engine->pool) == threads)
    return true;
  engine_drain(engine);
  close_pool(engine);
  engine->pool = pool_create(threads);
  engine->scratch = calloc((size_t)threads, sizeof(Buffer));
  return (engine->pool && engine->scratch) || fail_memory(error);
}

static bool open_context(Engine *engine, GlRequest request, Error *error) {
  if (engine->gl && engine->gl_request.kind == request.kind &&
      engine->gl_request.device == request.device)
    return true;
  engine_drain(engine);
  close_context(engine);
  engine->gl = gl_open(request, error);
  engine->gl_request = request;
  return engine->gl != NULL;
}

static bool has_hardware(Engine *engine) {
  const GlRequest request = {.kind = CONTEXT_AUTO, .device = ANY_DEVICE, .hardware_only = true};
  Error unused;
  engine->no_hardware = engine->no_hardware || !processor_may_have_gpu() ||
                        !open_context(engine, request, &unused) || gl_info(engine->gl)->software;
  return !engine->no_hardware;
}

static bool choose_gl(Engine *engine, const Machine *machine, Device *device, Error *error) {
  const GlRequest request = {.kind = (ContextKind)machine->context,
                             .device = machine->device == AUTO ? ANY_DEVICE : (int)machine->device};
  if (request.kind == CONTEXT_GLFW && request.device != ANY_DEVICE)
    return refuse(error, "--device picks among EGL's devices, so it cannot go with --context glfw");
  if (!open_context(engine, request, error))
    return false;
  const GlInfo *gl = gl_info(engine->gl);
  if (machine->stage == STAGE_COMPUTE && !gl->compute)
    return fail(error, "--stage compute needs OpenGL 4.3, and %s has %s", gl->renderer,
                gl->version);
  device->backend = &gl_backend;
  device->gl = gl;
  // Data-centre GPUs have few raster units, while llvmpipe is quicker with fragments.
  device->stage = machine->stage != STAGE_AUTO   ? (Stage)machine->stage
                  : gl->compute && !gl->software ? STAGE_COMPUTE
                                                 : STAGE_FRAGMENT;
  return true;
}

bool engine_choose(Engine *engine, const Machine *machine, Device *device, Error *error) {
  *device = (Device){
      .backend = &cpu_backend,
      .vector = machine->vector ? (Vector)(machine->vector - 1) : vector_best(),
      .threads = machine->threads == AUTO ? (int)smaller(processor_count(), MAX_THREADS)
                                          : (int)machine->threads,
      .work_tile = machine->work_tile,
  };
  if (device->vector > vector_best())
    return fail(error, "--vector %s: the best that this processor has is %s",
                vector_names[device->vector], vector_names[vector_best()]);
  if (!open_pool(engine, device->threads, error))
    return false;
  // Naming a context or a device is asking for OpenGL.
  const bool named = machine->context != CONTEXT_AUTO || machine->device != AUTO;
  const bool gl = machine->backend == BACKEND_GPU ||
                  (machine->backend == BACKEND_AUTO && (named || has_hardware(engine)));
  return !gl || choose_gl(engine, machine, device, error);
}
