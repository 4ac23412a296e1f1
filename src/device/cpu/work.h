// What a native kernel is given, and how one kernel exists at several vector levels.
#pragma once

#include <stddef.h>

#include "graph/node.h"

enum { MAX_BLOCK_SIDE = 1 << 18 };

typedef struct {
  const float *pixels; // At the rectangle's first pixel; valid within the node's reach of it.
  ptrdiff_t stride;    // In floats.
} Source;

// One rectangle of one node. Everything is borrowed.
typedef struct Work {
  const void *params;
  const float *table;
  Source sources[MAX_SOURCES];
  int width, height;
  void *target;
  ptrdiff_t target_stride; // In samples of the target's own type.
} Work;

// The `target` of a kernel of an iterated node. These and its sources start at the map's first
// pixel, and not at the rectangle's.
typedef struct {
  int left, top; // Of the rectangle.
  float *maps[MAX_CHANNELS];
} MapTargets;

#ifdef __x86_64__
#define CPU_DECLARE(name) NativeKernel name##_scalar, name##_baseline, name##_avx2, name##_avx512
#define CPU_LEVELS(name)                                                                           \
  { name##_scalar, name##_baseline, name##_avx2, name##_avx512 }
#else
#define CPU_DECLARE(name) NativeKernel name##_scalar, name##_baseline
#define CPU_LEVELS(name)                                                                           \
  { name##_scalar, name##_baseline }
#endif

// Starts the definition of a kernel at the LEVEL that the build is compiling.
#define CPU_KERNEL(name) CPU_KERNEL_AT(name, LEVEL)
#define CPU_KERNEL_AT(name, level) CPU_KERNEL_JOINED(name, level)
#define CPU_KERNEL_JOINED(name, level) void name##_##level(const Work *work)

// The first fields of an Operation whose shader and native kernel share a name.
#define FORMULA_OPERATION(function, Type)                                                          \
  .name = #function, .params_type = #Type, .params_size = sizeof(Type),                            \
  .shader = #function ".glsl", .native = CPU_LEVELS(function)
