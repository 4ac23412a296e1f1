// A device holds buffers of floats, and runs kernels over them. cpu/ and gl/ each implement this
// one table. The tile renderer and the algorithms of many passes use a device only through it,
// with two exceptions. Code that works in host memory, such as blue noise and the CPU's bands, uses
// the CPU's Blocks directly. An algorithm with NEEDS_OPENGL calls device/gl/drawing.h.
#pragma once

#include "device/cpu/pool.h"
#include "device/gpu.h"
#include "device/launch.h"

typedef struct Device Device;

// One band's samples, on their way from a GPU to memory.
typedef struct {
  const Sweep *sweep;
  int64_t rows;
  void *buffer; // Starts as NULL, and is reused by later bands. The device owns it.
  void *stream; // The value for Launch.stream, if the sweep's kernel writes the band directly.
} BandRead;

// Rows of a tile's buffer of samples, and their place in a band.
typedef struct {
  void *buffer;
  // Treat the samples as zeros, because llvmpipe may not finish a clear before a compute shader
  // reads.
  bool blank;
  Rect rect;      // In samples. It starts at the buffer's first column.
  size_t offset;  // In the band, in bytes.
  int64_t stride; // Of the band, in samples.
} TileRows;

// A picture whose regions are to be found. On a GPU, the results' views start at 0, 0.
typedef struct {
  View marks;
  View results[MAX_CHANNELS]; // Those that are not wanted have no buffer.
  Size size;
  int wraps;    // As wrapping_axes returns them.
  uint32_t key; // Seeds the ids.
} LabelRequest;

enum { MAX_LABELLED_SIDE = 65536, LABEL_SCRATCH_BYTES = 20 }; // The scratch is for each pixel.

// A device may queue its work. Those of its functions that return a result to the host wait for it.
// Strides are in pixels.
typedef struct {
  // The content is undefined unless the shape is `zeroed`. Returns NULL on failure.
  void *(*allocate)(const Device *device, BufferShape shape, Error *error);
  void (*release)(const Device *device, void *buffer);

  // `upload` copies from memory to the top left of a buffer, `copy` between buffers, and `read`
  // from a buffer to memory.
  void (*upload)(const float *from, int64_t stride, void *buffer, Size size);
  void (*copy)(const Device *device, View from, View to, Size size);
  bool (*read)(const Device *device, View from, float *to, int64_t stride, Size size, Error *error);

  // Runs one kernel, or one fused stage, over the launch's rectangle.
  bool (*run)(const Device *device, const Launch *launch, Error *error);

  // Merges the range of a rectangle into `summary`, and with `moments` its mean and deviation too.
  bool (*reduce)(const Device *device, View from, Size size, bool moments, Summary *summary,
                 Error *error);

  // Writes the values of a global node's input in sorted order, or with `ranks` each value's rank.
  // It may overwrite the input. If it sets `has_nan`, the result is undefined.
  bool (*sort)(const Device *device, const Launch *launch, bool ranks, bool *has_nan, Error *error);

  // Finds the 4-connected regions of the marks that are at least 0.5. It writes the results of
  // shaders/filter/lib/labels.glsl, which are 0 outside the regions.
  bool (*label)(const Device *device, const LabelRequest *request, Error *error);

  // Spare buffers are freed to keep all of the device's buffers within this many bytes.
  void (*set_budget)(const Device *device, int64_t bytes);

  // The memory of a buffer. A spare that was reused may be larger than its shape needs.
  int64_t (*bytes_held)(const void *buffer);

  // ---- The rest are NULL on the CPU, which queues nothing and writes straight into bands ----

  // Waits for the work that was queued before the previous call, to keep the queue short.
  void (*keep_up)(const Device *device);

  // To read a band back, call these four in order, with one `read_tile` for each tile and target.
  // The device compresses the targets that have `coded_row_bytes`. Only `await_band` waits. It
  // returns the samples, which any thread may read until the buffer's next `begin_band`. For a
  // sweep that is not read back, call `await_band` alone.
  bool (*begin_band)(const Device *device, BandRead *band, Error *error);
  bool (*read_tile)(const Device *device, const BandRead *band, const Target *target, TileRows rows,
                    Error *error);
  bool (*end_band)(const Device *device, const BandRead *band, Error *error);
  bool (*await_band)(const Device *device, const BandRead *band, const uint8_t **samples,
                     Error *error);

  // Compiling ahead. `prepare` queues the programs that a schedule needs. `compile` starts queued
  // programs until `at_once` are compiling, and returns whether all are done. Some of that work
  // blocks the caller. Its time is taken from `budget_ms`, and no more begins once that is spent.
  // Loading from the driver's cache is free. `drop_prepared` discards the programs that have not
  // started.
  bool (*prepare)(const Device *device, const Schedule *schedule, Error *error);
  bool (*compile)(const Device *device, int at_once, double *budget_ms);
  void (*drop_prepared)(const Device *device);

  // Finishes opening, on the calling thread, a device that was opened in the background. On failure
  // the device is closed.
  bool (*adopt)(const Device *device, GpuRequest request, Error *error);
  bool (*was_reset)(const Device *device); // A reset device can only be closed.
  void (*close)(const Device *device);
} DeviceFunctions;

// One thread's handle to a device. The struct owns nothing, so it can be copied.
struct Device {
  const DeviceFunctions *functions;
  void *context;       // The implementation's own state.
  const GpuInfo *info; // NULL on the CPU.
  Pool *pool;          // The CPU's threads.
  int worker;          // The calling thread's number in the pool.
  Vector vector;       // The vector level at which native kernels run.
  int64_t max_side;    // The longest side of a buffer.
  bool computes;       // Kernels run as compute shaders, so their tuned versions apply.
};

// Half the step between adjacent ranks, when `count` ranks span 0 to 1. It is 0 for a single value.
static inline double rank_share(int64_t count) {
  return count > 1 ? 0.5 / (double)(count - 1) : 0;
}
