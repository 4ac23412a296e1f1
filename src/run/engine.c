// The engine's lifetime, and opening its threads and its GPU.
#include <stdlib.h>

#include "device/gl/open.h"
#include "os/clock.h"
#include "run/internal.h"

Engine *engine_create(int64_t threads, int64_t memory, bool may_use_glfw) {
  Engine *engine = malloc(sizeof *engine);
  if (engine)
    *engine = (Engine){.processors = smaller(threads ? threads : processor_count(), MAX_THREADS),
                       .memory = smaller(memory ? memory : INT64_MAX, memory_allowed("")),
                       .limits_threads = threads > 0,
                       .limits_memory = memory > 0,
                       .may_use_glfw = may_use_glfw,
                       .store = EMPTY_STORE};
  return engine;
}

void engine_call_before_driver(Engine *engine, void (*before_driver)(void)) {
  engine->before_driver = before_driver;
}

// Call this before opening a GPU.
static GpuRequest complete_request(const Engine *engine, GpuRequest request) {
  if (engine->before_driver)
    engine->before_driver();
  request.may_use_glfw = engine->may_use_glfw;
  request.main_thread = engine->main_thread;
  return request;
}

static void close_pool(Engine *engine) {
  const int threads = engine->pool ? pool_threads(engine->pool) : 0;
  pool_destroy(engine->pool);
  for (int i = 0; i < threads; i++)
    buffer_free(&engine->scratch[i]);
  free(engine->scratch);
}

// Frees the spare bands too, because the GPU owns their readback buffers.
static void close_gpu(Engine *engine) {
  results_forget(engine, ON_GPU);
  while (engine->spare) {
    Band *band = engine->spare;
    engine->spare = band->next;
    band_free(band);
  }
  if (engine->gpu.functions)
    engine->gpu.functions->close(&engine->gpu);
  engine->gpu = (Device){0};
  engine->experience.has_probed = false;
}

void engine_destroy(Engine *engine) {
  if (!engine)
    return;
  engine_await_opener(engine);
  close_gpu(engine);
  results_forget(engine, ON_CPU);
  close_pool(engine);
  store_free(&engine->store);
  free(engine);
}

void engine_set_main_thread(Engine *engine, MainThread *main_thread) {
  engine->main_thread = main_thread;
}

void engine_recover(Engine *engine) {
  if (engine->gpu.functions && engine->gpu.functions->was_reset(&engine->gpu))
    close_gpu(engine);
}

// After a failure, the old pool is still there.
static bool open_pool(Engine *engine, int threads, Error *error) {
  if (engine->pool && pool_threads(engine->pool) == threads)
    return true;
  Pool *pool = pool_create(threads);
  Buffer *scratch = calloc((size_t)threads, sizeof(Buffer));
  if (!pool || !scratch) {
    pool_destroy(pool);
    free(scratch);
    return fail_memory(error);
  }
  engine_drain(engine);
  close_pool(engine);
  engine->pool = pool;
  engine->scratch = scratch;
  return true;
}

static const GpuRequest any_hardware = {CONTEXT_AUTO, ANY_DEVICE, .hardware_only = true};

static void *open_in_background(void *argument) {
  Engine *engine = argument;
  GpuRequest request = engine->gpu_request;
  request.in_background = true;
  const double start_ms = clock_ms();
  engine->opener.gpu = gl_open_device(request, &(Error){0});
  engine->opener.ms = clock_ms() - start_ms;
  engine->opener.done = true;
  return NULL;
}

// If the thread cannot start, the work stays on the CPU.
void engine_start_opener(Engine *engine) {
  engine->gpu_request = complete_request(engine, any_hardware);
  engine->opener.done = false;
  engine->opener.started =
      thread_start(&engine->opener.thread, open_in_background, engine, &(Error){0});
  engine->no_hardware = !engine->opener.started;
}

void engine_await_opener(Engine *engine) {
  if (!engine->opener.started)
    return;
  thread_join(engine->opener.thread);
  engine->opener.started = false;
  const Device gpu = engine->opener.gpu;
  Error ignored;
  // If the background attempt failed, try again on this thread, where GLFW may be tried too.
  engine->gpu = gpu.functions && gpu.functions->adopt(&gpu, engine->gpu_request, &ignored)
                    ? gpu
                    : gl_open_device(engine->gpu_request, &ignored);
  engine->no_hardware = !engine->gpu.functions;
}

static bool open_gpu(Engine *engine, GpuRequest request, Error *error) {
  engine_await_opener(engine);
  if (engine->gpu.functions && engine->gpu_request.kind == request.kind &&
      engine->gpu_request.device == request.device)
    return true;
  engine_drain(engine);
  close_gpu(engine);
  engine->gpu_request = complete_request(engine, request);
  engine->gpu = gl_open_device(engine->gpu_request, error);
  return engine->gpu.functions != NULL;
}

bool engine_may_have_hardware(Engine *engine) {
  if (!engine->opener.started && !engine->no_hardware)
    engine->no_hardware = !processor_may_have_gpu();
  return !engine->no_hardware;
}

bool engine_open_hardware(Engine *engine) {
  if (!engine_may_have_hardware(engine))
    return false;
  engine->no_hardware = !open_gpu(engine, any_hardware, &(Error){0}) || engine->gpu.info->software;
  return !engine->no_hardware;
}

static bool choose_gpu(Engine *engine, const Machine *machine, DeviceChoice *device, Error *error) {
  const GpuRequest request = {.kind = (ContextKind)machine->context,
                              .device =
                                  machine->device == AUTO ? ANY_DEVICE : (int)machine->device};
  if (request.kind == CONTEXT_GLFW && request.device != ANY_DEVICE)
    return refuse(error, "--device picks among those that open without a window, so it cannot go "
                         "with --context glfw");
  if (!open_gpu(engine, request, error))
    return false;
  const GpuInfo *gpu = engine->gpu.info;
  if (machine->shader_kind == SHADER_COMPUTE && !gpu->compute)
    return fail(error, "--stage compute needs OpenGL 4.3, and %s has %s", gpu->renderer,
                gpu->version);
  device->gpu = gpu;
  // Data-centre GPUs have few raster units, while llvmpipe is quicker with fragments.
  device->limits.compute = machine->shader_kind == SHADER_AUTO
                               ? gpu->compute && !gpu->software
                               : machine->shader_kind == SHADER_COMPUTE;
  return true;
}

static bool wants_gpu(Engine *engine, const Machine *machine) {
  if (machine->backend != BACKEND_AUTO)
    return machine->backend == BACKEND_GPU;
  return machine_names_gpu(machine) ? true : engine_open_hardware(engine);
}

bool engine_submit(Engine *engine, int threads, Task *task, Error *error) {
  if (!engine->pool && !open_pool(engine, threads, error))
    return false;
  pool_submit(engine->pool, task);
  return true;
}

bool engine_await(Engine *engine, Task *task, Error *error) {
  return pool_wait(engine->pool, task, error);
}

bool engine_choose(Engine *engine, const Machine *machine, DeviceChoice *device, Error *error) {
  *device =
      (DeviceChoice){.vector = machine->vector ? (Vector)(machine->vector - 1) : vector_best()};
  if (device->vector > vector_best())
    return fail(error, "--vector %s: the best that this processor has is %s",
                vector_names[device->vector], vector_names[vector_best()]);
  device->limits = engine_cpu_limits(engine, machine);
  if (!open_pool(engine, device->limits.threads, error))
    return false;
  if (!wants_gpu(engine, machine))
    return true;
  if (!choose_gpu(engine, machine, device, error))
    return false;
  engine_add_gpu_limits(engine, machine, device);
  return true;
}
