// The rectangles and parameters of stages. The schedule sizes its tiles by the same functions that
// a run then uses.
#pragma once

#include "io/raster.h"
#include "schedule/schedule.h"

// Sets the rectangle that each of the sweep's stages covers for a tile. Some may be empty. An
// empty tile gives only the gathers and the stages that feed them.
void stage_rects(const Schedule *schedule, const Sweep *sweep, Rect tile, Rect *rects);

// The region of a sweep with targets, for that file of --tiles.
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
  Size margin;     // For a map, in place of a stride: how far past its edges passes read.
  int sample_bits; // If not zero, a GPU's buffer holds a file's samples in place of floats.
  bool zeroed;     // A buffer of samples starts as zeros.
} BufferShape;

// For `rect` of a node, which kernels write.
BufferShape tile_buffer(Processor processor, const Node *node, Rect rect);

// For that many slices of it, which only copies and global nodes write.
BufferShape whole_buffer(Processor processor, const Node *node, Rect rect, int64_t slices);

// For one of the nodes that a stage makes over `rect`.
BufferShape stage_buffer(const Picture *picture, const Stage *stage, const Node *node, Rect rect);

static inline BufferShape kept_buffer(const Kept *kept) {
  return whole_buffer(kept->processor, kept->node, kept->rect, kept->slices.count);
}

// It saturates, far past any memory.
static inline int64_t bytes_of_pixels(double pixels, int pixel_bytes) {
  return (int64_t)fmin(pixels * pixel_bytes, 0x1p48);
}

static inline int64_t buffer_bytes(BufferShape shape) {
  return bytes_of_pixels(size_area((Size){shape.stride, shape.size.height}),
                         shape.channels * (int)sizeof(float));
}

// Moves `read` by whole periods of a seamless node, to where a buffer that holds `held` has all of
// it. False when there is no such place, and the stage needs a copy with its margins filled in.
bool find_in_buffer(const Picture *picture, const Node *node, Rect held, Rect *read);

// What a run has found out about one node.
typedef struct {
  bool measured;
  Summary summaries[MAX_CHANNELS]; // Of a reduction.
  Raster array;                    // An array that an algorithm leaves beside its picture.
  uint64_t program_key;            // For an algorithm to find a program again.
} NodeResult;

// A pixel of a processor's own kind of buffer.
typedef struct {
  void *buffer;
  int64_t x, y;
} View;

// For a node that runs for long.
typedef struct {
  // Only the engine's own thread, which is worker 0, may call this. Returns false if the result is
  // no longer wanted.
  bool (*tell)(void *context, double fraction);
  void *context;
  const _Atomic bool *stopped; // Any thread may read this.
} ProgressHook;

// Tells of the progress if this worker may, and returns whether the result is still wanted.
static inline bool progress_goes_on(const ProgressHook *hook, int worker, double fraction) {
  return worker == 0 ? hook->tell(hook->context, fraction) : !*hook->stopped;
}

// A stage and its buffers: all that a device is given. Everything is borrowed.
typedef struct {
  const Stage *stage;
  Rect rect;
  int64_t slice;
  // The CPU shares the rectangle among threads in parts of this size; if it is zero, in whole rows.
  Size part;
  NodeResult *results;        // By the index of a node.
  View inputs[MAX_INPUTS];    // At the first pixel of each footprint, within its reach.
  void *outputs[MAX_OUTPUTS]; // Their first pixel is the rectangle's.
  const Picture *picture;
  ProgressHook progress;
  int wraps;    // For a pass: the axes along which its inputs repeat. They clamp along the others.
  void *stream; // If not NULL, the device's mapped memory, which takes the samples in place of
                // outputs.
} Launch;

// The buffer for that result of a global node; NULL if nothing reads it.
void *launch_result(const Launch *launch, int result);

typedef struct {
  _Alignas(16) uint8_t bytes[MAX_PARAMS_BYTES];
} Params;

// For a launch of that node over `rect`.
Size tiling_part(const Tiling *tiling, const Node *node, Rect rect);

// Gives the stage's parameters, adapted to `rect`, which is all or part of the launch's.
void launch_params(const Launch *launch, Rect rect, Params *params);
