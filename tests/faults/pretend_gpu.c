// Linked into the same copy of gpunoise as faults.c. With GPUNOISE_PRETEND_GPU=N, any OpenGL passes
// for a hardware GPU that is far quicker than the CPU. Its context opens once the CPU has run N
// stages, and from then on the CPU crawls, so that a job hands over at about that point.
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#include "device/cpu/device.h"
#include "device/gl/internal.h"
#include "schedule/estimate.h"

static atomic_long stages_run;

static const char *pretence(void) {
  return getenv("GPUNOISE_PRETEND_GPU");
}

static bool is_due(void) {
  return stages_run >= strtol(pretence(), NULL, 10);
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names.
__typeof__(processor_may_have_gpu) __real_processor_may_have_gpu;
__typeof__(egl_device_is_software) __real_egl_device_is_software;
__typeof__(gl_create) __real_gl_create;
__typeof__(gl_adopt) __real_gl_adopt;
__typeof__(gl_open) __real_gl_open;
__typeof__(schedule_estimate) __real_schedule_estimate;
__typeof__(cpu_run_stage) __real_cpu_run_stage;

bool __wrap_processor_may_have_gpu(void) {
  return pretence() || __real_processor_may_have_gpu();
}

bool __wrap_egl_device_is_software(int device) {
  return !pretence() && __real_egl_device_is_software(device);
}

Gl *__wrap_gl_create(int device, MainThread *main_thread, Error *error) {
  while (pretence() && !is_due())
    usleep(1000);
  return __real_gl_create(device, main_thread, error);
}

static GpuRequest widen(GpuRequest request) {
  request.hardware_only &= !pretence();
  return request;
}

static Gl *disguise(Gl *gl) {
  if (gl && pretence())
    gl->info.software = false;
  return gl;
}

Gl *__wrap_gl_adopt(Gl *gl, GpuRequest request, Error *error) {
  return disguise(__real_gl_adopt(gl, widen(request), error));
}

Gl *__wrap_gl_open(GpuRequest request, Error *error) {
  return disguise(__real_gl_open(widen(request), error));
}

Estimate __wrap_schedule_estimate(const Schedule *schedule, int64_t sections) {
  return pretence() ? (Estimate){.cpu_ms = 1e6} : __real_schedule_estimate(schedule, sections);
}

bool __wrap_cpu_run_stage(const Device *device, const Launch *launch, Error *error) {
  if (pretence() && is_due())
    usleep(100000);
  stages_run++;
  return __real_cpu_run_stage(device, launch, error);
}
// NOLINTEND(bugprone-reserved-identifier)
