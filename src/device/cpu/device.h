// The CPU as a device. Its buffers are Blocks, and its context is a Store.
#pragma once

#include "device/cpu/store.h"
#include "device/device.h"

extern const DeviceFunctions cpu_functions;

// The device's `run`, `reduce` and `label`.
bool cpu_run_stage(const Device *device, const Launch *launch, Error *error);
bool cpu_reduce(const Device *device, View from, Size size, bool moments, Summary *summary,
                Error *error);
bool cpu_label(const Device *device, const LabelRequest *request, Error *error);

// Converts `rows` rows of `count` floats to tightly packed integers of `depth` bits.
void cpu_quantize(Vector vector, const float *floats, ptrdiff_t stride, int count, int rows,
                  int depth, void *to);
