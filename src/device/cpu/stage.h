// Runs stages on the CPU. Their buffers are Blocks.
#pragma once

#include "device/cpu/device.h"

// The device's `run` and `reduce`.
bool cpu_run_stage(const Device *device, const Launch *launch, Error *error);
bool cpu_reduce(const Device *device, View from, Size size, bool moments, Summary *summary,
                Error *error);

// Turns `rows` rows of `count` floats into tightly packed integers of that depth.
void cpu_quantize(Vector vector, const float *floats, ptrdiff_t stride, int count, int rows,
                  int depth, void *to);
