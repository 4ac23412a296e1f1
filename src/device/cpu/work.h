// The arguments of a native kernel.
#pragma once

#include <stddef.h>

#include "graph/arity.h"

enum { MAX_BLOCK_SIDE = 1 << 18 };

typedef struct {
  const float *pixels; // At pixel 0, 0; valid within the kernel's reach of the rectangle.
  ptrdiff_t stride;    // In floats.
} Source;

// One rectangle of one kernel. Everything is borrowed.
typedef struct Work {
  const void *params;
  const float *table;
  Source sources[MAX_INPUTS];
  int left, top; // Zero, except in a pass, whose pixels are numbered as in the whole map.
  int width, height;
  void *targets[MAX_CHANNELS]; // At pixel 0, 0.
  ptrdiff_t target_stride;     // In samples of the targets' own type.
} Work;

// Row y of a target of floats.
static inline float *target_row(const Work *work, int index, ptrdiff_t y) {
  return (float *)work->targets[index] + y * work->target_stride;
}

// The parameters of the `pack` kernel, which interleaves channels into the samples of a file.
typedef struct {
  int channels; // 1, 3 or 4.
  int depth;    // 8, 16 or 32; it is the type of the target.
} Pack;

typedef void NativeKernel(const Work *work);

// Starts the definition of a kernel, at the vector LEVEL that the build is compiling.
#define NATIVE_KERNEL(name) void JOINED(name##_, LEVEL)(const Work *work)
#define JOINED(a, b) JOINED_AS_THEY_ARE(a, b)
#define JOINED_AS_THEY_ARE(a, b) a##b
