// What a device is given in order to run a stage.
#pragma once

#include "io/raster.h"
#include "schedule/stage.h"

// What a run has found out about one node.
typedef struct {
  bool measured;
  Summary summaries[MAX_CHANNELS]; // Of a reduction.
  Raster array;         // Data that an algorithm gives beside its picture, such as bodies.
  uint64_t program_key; // Lets an algorithm find its compiled program again.
} NodeResult;

// A position in a device's buffer.
typedef struct {
  void *buffer;
  int64_t x, y;
} View;

// Lets a slow node report its progress, and find out whether to stop.
typedef struct {
  // Only the engine's own thread, which is worker 0, may call this. Returns false if the result is
  // no longer wanted.
  bool (*tell)(void *context, double fraction);
  void *context;
  const _Atomic bool *stopped; // Any thread may read this.
} ProgressHook;

// Reports the progress if this is worker 0, and returns whether the result is still wanted.
static inline bool progress_goes_on(const ProgressHook *hook, int worker, double fraction) {
  return worker == 0 ? hook->tell(hook->context, fraction) : !*hook->stopped;
}

// A stage and its buffers: all that a device is given. Everything is borrowed.
typedef struct {
  const Stage *stage;
  Rect rect;
  int64_t slice;
  // The CPU splits the rectangle among threads in parts of this size, or by rows if this is zero.
  Size part;
  NodeResult *results;     // By the index of a node.
  View inputs[MAX_INPUTS]; // Each points into its footprint, past the margin that the reach adds.
  void *outputs[MAX_OUTPUTS]; // Each starts at the first pixel of `rect`.
  const Picture *picture;
  ProgressHook progress;
  int wraps;    // For a pass: the axes along which its inputs repeat. They clamp along the others.
  void *stream; // If not NULL, mapped memory that takes the samples instead of `outputs`.
} Launch;

// The buffer for one result of a global node, or NULL if nothing reads that result.
void *launch_result(const Launch *launch, int result);

typedef struct {
  _Alignas(16) uint8_t bytes[MAX_PARAMS_BYTES];
} Params;

// Gives the stage's parameters, adapted to `rect`, which is all or part of the launch's.
void launch_params(const Launch *launch, Rect rect, Params *params);
