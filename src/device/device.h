// A device holds buffers of floats, and runs kernels over them. cpu/ and gl/ each implement this
// one table. The tile renderer and the algorithms of many passes use a device only through it.
#pragma once

#include "device/cpu/pool.h"
#include "schedule/stage.h"

typedef struct Device Device;

// A device may queue its work. Only `read`, `reduce` and `sort` wait for a result. Strides are in
// pixels.
typedef struct {
  // The buffer's content is undefined. Returns NULL on failure.
  void *(*allocate)(const Device *device, BufferShape shape, Error *error);
  void (*release)(const Device *device, void *buffer);

  // From memory to the first pixels of a buffer; within the device; and from a buffer to memory.
  void (*upload)(const float *from, int64_t stride, void *buffer, Size size);
  void (*copy)(const Device *device, View from, View to, Size size);
  bool (*read)(const Device *device, View from, float *to, int64_t stride, Size size, Error *error);

  // Runs one kernel, or one fused stage, over the launch's rectangle.
  bool (*run)(const Device *device, const Launch *launch, Error *error);

  // Merges the range of a rectangle into `summary`, and with `moments` its mean and deviation too.
  bool (*reduce)(const Device *device, View from, Size size, bool moments, Summary *summary,
                 Error *error);

  // Writes the values of a global node's input in order, or with `ranks` the rank of each. It may
  // overwrite the input. If it sets `has_nan`, the result is undefined.
  bool (*sort)(const Device *device, const Launch *launch, bool ranks, bool *has_nan, Error *error);

  // Optional: waits for the work that was queued before the previous call, to keep the queue short.
  void (*keep_up)(const Device *device);
} DeviceFunctions;

// A device as one thread uses it. It owns nothing, so it can be copied.
struct Device {
  const DeviceFunctions *functions;
  void *context;    // The implementation's own state.
  Pool *pool;       // The CPU's threads.
  int worker;       // The calling thread's number in the pool.
  Vector vector;    // The level of native kernels.
  int64_t max_side; // Of a buffer.
  bool computes;    // It runs compute shaders, and so the kernels' tuned versions.
};

// What half a rank is worth among so many values; 0 for a single value.
static inline double rank_share(int64_t count) {
  return count > 1 ? 0.5 / (double)(count - 1) : 0;
}
