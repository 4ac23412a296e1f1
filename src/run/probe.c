// Times one small kernel on both devices. This finds a slow GPU within milliseconds, before any of
// a job's programs have been compiled for it.
#include "os/clock.h"
#include "run/internal.h"

#include "device/cpu/glsl.h"

#include "engine/probe.glsl"

// The time that makes a measurement reliable. A wait for a GPU alone takes a tenth of this.
#define ENOUGH_MS 1.0
enum { MOST_PASSES = 64 };

// Waits for the passes, and returns their time; or infinity if the device fails.
static double time_passes(const Device *device, const Launch *launch, int count) {
  const double start_ms = clock_ms();
  Error ignored;
  float pixel = 0;
  bool good = true;
  for (int i = 0; good && i < count; i++)
    good = device->functions->run(device, launch, &ignored);
  good = good && device->functions->read(device, (View){launch->outputs[0]}, &pixel, 1,
                                         (Size){1, 1}, &ignored);
  return good ? clock_ms() - start_ms : INFINITY;
}

// On the CPU, this uses only the calling thread.
static double ms_per_pixel(Engine *engine, const DeviceChoice *choice, Processor processor,
                           Size size) {
  static const Kernel kernel = {KERNEL_OF(probe), .kind = NODE_LOCAL};
  const Node node = {&kernel, &(Probe){3.7f}, .channels = 1, .cost = 8};
  const Stage stage = {STAGE_KERNEL, processor, &node, .params_size = sizeof(Probe),
                       .output_count = 1};
  Device device = engine_device(engine, processor, 0);
  device.vector = choice->vector;
  device.computes = processor == ON_GPU && engine->gpu.info->compute;
  Launch launch = {&stage, size_rect((Size){1, 1}), .part = size};
  launch.outputs[0] =
      engine_allocate(engine, tile_buffer(processor, &node, size_rect(size)), 0, &(Error){0});
  // The first pass compiles the program.
  double ms = launch.outputs[0] ? time_passes(&device, &launch, 1) : INFINITY, best = INFINITY;
  launch.rect = size_rect(size);
  for (int count = 1; isfinite(ms) && count <= MOST_PASSES; count *= 4) {
    ms = time_passes(&device, &launch, count);
    best = isfinite(ms) ? fmin(best, ms / count / size_area(size)) : INFINITY;
    // One slow timing may be only the first use of the buffer, or an interruption.
    if (count > 1 && ms > ENOUGH_MS)
      break;
  }
  engine_release(engine, processor, &launch.outputs[0]);
  return best;
}

double probe_gpu_speed(Engine *engine, const DeviceChoice *choice) {
  const double cpu =
      ms_per_pixel(engine, choice, ON_CPU, (Size){256, 16}) / pool_threads(engine->pool);
  return isfinite(cpu) ? cpu / ms_per_pixel(engine, choice, ON_GPU, (Size){512, 512}) : 0;
}
