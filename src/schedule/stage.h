// The rectangles, buffers and parameters of stages. The schedule and the run share these functions,
// so a run allocates what the schedule has budgeted.
#pragma once

#include "io/raster.h"
#include "schedule/schedule.h"

// Sets the rectangle that each of the sweep's stages covers for a tile. Some may be empty. An
// empty tile gives only the gathers and the stages that feed them.
void stage_rects(const Schedule *schedule, const Sweep *sweep, Rect tile, Rect *rects);

// The region that a sweep with targets covers for one file of --tiles.
Rect sweep_section(const Schedule *schedule, const Sweep *sweep, int64_t section);

// What the stage reads of an input in order to cover `rect`.
Rect stage_footprint(const Stage *stage, const StageInput *input, Rect rect);

// Costs per pixel, in the unit of Kernel.cost.
#define COPY_COST 0.25
double stage_pixel_cost(const Stage *stage);

// A buffer of floats.
typedef struct {
  Processor processor;
  Size size;
  int channels;
  int64_t stride;  // Pixels from one row to the next.
  Size margin;     // For a map, which has no stride: how far past its edges passes read.
  int sample_bits; // If not zero, a GPU's buffer holds a file's samples in place of floats.
  bool zeroed;     // A buffer of samples starts as zeros.
} BufferShape;

enum { LINE_FLOATS = 16 }; // The floats in a cache line.

// The CPU's stride for rows of `floats`. It is whole cache lines, because native kernels write
// whole vectors. The count of lines is odd, which spreads a column over all the cache's sets.
static inline int64_t padded_stride(int64_t floats) {
  return (divide_up(floats, LINE_FLOATS) | 1) * LINE_FLOATS;
}

// The buffer that a kernel writes `rect` of a node into.
BufferShape tile_buffer(Processor processor, const Node *node, Rect rect);

// The buffer for several slices of a node, which only copies and global nodes write.
BufferShape whole_buffer(Processor processor, const Node *node, Rect rect, int64_t slices);

// The buffer for one of the nodes that a stage makes over `rect`.
BufferShape stage_buffer(const Stage *stage, const Node *node, Rect rect);

static inline BufferShape kept_buffer(const Kept *kept) {
  return whole_buffer(kept->processor, kept->node, kept->rect, kept->slices.count);
}

// Saturates at 2^48, which is far beyond any memory.
static inline int64_t bytes_of_pixels(double pixels, int pixel_bytes) {
  return (int64_t)fmin(pixels * pixel_bytes, 0x1p48);
}

static inline int64_t buffer_bytes(BufferShape shape) {
  return bytes_of_pixels(size_area((Size){shape.stride, shape.size.height}),
                         shape.channels * (int)sizeof(float));
}

// Returns whether `read` lies within a buffer that covers `held`. For a seamless node, it may move
// `read` by whole periods to make it fit. If the result is false, the stage needs a copy with its
// margins filled in.
bool find_in_buffer(const Picture *picture, const Node *node, Rect held, Rect *read);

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

// The Launch.part for running a node over `rect`.
Size tiling_part(const Tiling *tiling, const Node *node, Rect rect);

// Gives the stage's parameters, adapted to `rect`, which is all or part of the launch's.
void launch_params(const Launch *launch, Rect rect, Params *params);
