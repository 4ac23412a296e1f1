// Runs stages on the CPU. Their buffers are Blocks.
#pragma once

#include "device/cpu/pool.h"
#include "device/cpu/store.h"
#include "schedule/stage.h"

// The thread that runs a stage, and how.
typedef struct {
  Pool *pool;
  int worker;
  Vector vector;
} CpuThread;

// What a global node's `compute` is given. The inputs and the target hold their slices as an atlas.
// Nothing else reads those inputs, so it may overwrite them.
typedef struct GlobalWork {
  CpuThread thread;
  const Launch *launch;
  const Node *node;
  Block *target;
} GlobalWork;

// For STAGE_KERNEL and STAGE_FUSED.
bool cpu_run_stage(CpuThread thread, const Launch *launch, Error *error);

// Calls a kernel with the processor set as all kernels need it.
void cpu_call_kernel(NativeKernel *kernel, const struct Work *work);

// For STAGE_REDUCE: merges what it finds into a summary for each input.
void cpu_reduce(Vector vector, const Launch *launch, Summary *summaries);

void cpu_copy(View from, View to, Size size);

// Turns `rows` rows of `count` floats into tightly packed integers of that depth.
void cpu_quantize(Vector vector, const float *floats, ptrdiff_t stride, int count, int rows,
                  int depth, void *to);
