// The rectangles and buffers of stages. The schedule and the run share these functions,
// so a run allocates what the schedule has budgeted.
#pragma once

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

// The size of the parts into which the CPU's threads split a node's `rect`.
Size tiling_part(const Tiling *tiling, const Node *node, Rect rect);
