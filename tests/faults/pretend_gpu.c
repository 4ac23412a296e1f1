// Linked into the same copy of gpunoise as faults.c. With GPUNOISE_PRETEND_GPU=N, any OpenGL passes
// for a hardware GPU that is far quicker than the CPU, whose every stage seems to take a second.
// The context opens once the CPU has run N stages, and the CPU really crawls until it is open, so
// that a job moves at about that point. With GPUNOISE_REAL_PROBE set, the GPU's speed is measured
// after all.
//
// With GPUNOISE_PRETEND_GPU=posing, OpenGL passes for hardware and nothing else changes.
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "device/cpu/device.h"
#include "device/gl/internal.h"
#include "pretend.h"
#include "run/internal.h"

static atomic_long stages_run;
static atomic_bool has_opened;

static const char *pretence(void) {
  return getenv("GPUNOISE_PRETEND_GPU");
}

static bool changes_time(void) {
  return pretence() && strcmp(pretence(), "posing") != 0;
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
__typeof__(probe_gpu_speed) __real_probe_gpu_speed;
__typeof__(cpu_run_stage) __real_cpu_run_stage;
__typeof__(gl_compile_programs) __real_gl_compile_programs;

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
  has_opened = true;
  return gl;
}

Gl *__wrap_gl_adopt(Gl *gl, GpuRequest request, Error *error) {
  return disguise(__real_gl_adopt(gl, widen(request), error));
}

Gl *__wrap_gl_open(GpuRequest request, Error *error) {
  return disguise(__real_gl_open(widen(request), error));
}

double __wrap_probe_gpu_speed(Engine *engine, const DeviceChoice *choice) {
  return changes_time() && !getenv("GPUNOISE_REAL_PROBE") ? 1000
                                                          : __real_probe_gpu_speed(engine, choice);
}

// The programs are ready at once, so that the job moves as soon as the context is open.
bool __wrap_gl_compile_programs(const Device *device, int at_once, double *budget_ms) {
  while (changes_time() && !__real_gl_compile_programs(device, at_once, &(double){INFINITY}))
    usleep(1000);
  return __real_gl_compile_programs(device, at_once, budget_ms);
}

bool __wrap_cpu_run_stage(const Device *device, const Launch *launch, Error *error) {
  if (changes_time())
    pretended_ms = pretended_ms + 1000;
  if (changes_time() && is_due() && !has_opened)
    usleep(100000);
  stages_run++;
  return __real_cpu_run_stage(device, launch, error);
}
// NOLINTEND(bugprone-reserved-identifier)
