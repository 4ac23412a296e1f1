// What a native kernel is given, and how one kernel exists at several vector levels.
#pragma once

#include <stddef.h>

#include "os/processor.h"

enum { MAX_SOURCES = 4, MAX_PLANE_SIDE = 1 << 18 };

typedef struct {
  const float *pixels; // At the rectangle's first pixel; valid within the pass's reach of it.
  ptrdiff_t stride;    // In floats.
} Source;

// One rectangle of one pass. Everything is borrowed.
typedef struct {
  const void *params;
  const float *table;
  Source sources[MAX_SOURCES];
  int width, height;
  void *target;
  ptrdiff_t target_stride; // In samples of the target's own type.
} Work;

typedef void CpuKernel(const Work *work);

#ifdef __x86_64__
#define CPU_DECLARE(name) CpuKernel name##_scalar, name##_baseline, name##_avx2, name##_avx512
#define CPU_LEVELS(name)                                                                           \
  { name##_scalar, name##_baseline, name##_avx2, name##_avx512 }
#else
#define CPU_DECLARE(name) CpuKernel name##_scalar, name##_baseline
#define CPU_LEVELS(name)                                                                           \
  { name##_scalar, name##_baseline }
#endif

// Starts the definition of a kernel at the LEVEL that the build is compiling.
#define CPU_KERNEL(name) CPU_KERNEL_AT(name, LEVEL)
#define CPU_KERNEL_AT(name, level) CPU_KERNEL_JOINED(name, level)
#define CPU_KERNEL_JOINED(name, level) void name##_##level(const Work *work)

// Runs a kernel with denormals flushed to zero, as GPUs do.
void cpu_run(CpuKernel *kernel, const Work *work);
