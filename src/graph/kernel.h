// A kernel describes one computation: its code for each device, what it reads and what it writes.
// Every node of the graph has one, and so has every pass of an algorithm.
#pragma once

#include <stddef.h>

#include "base/rect.h"
#include "base/summary.h"
#include "base/text.h"
#include "graph/arity.h"
#include "os/processor.h"

enum { MAX_PARAMS_BYTES = 8192 };

typedef enum {
  NODE_POINTWISE, // Reads the same pixel of each input. Runs of these are fused.
  NODE_LOCAL,     // Reads the rectangle that node_footprint gives.
  NODE_GATHER,    // Reads anywhere in one slice of its inputs, and makes that whole slice.
  NODE_REDUCE,    // Reads everything, for a Summary of each input.
  NODE_GLOBAL,    // Reads everything, and makes all its slices by an algorithm.
  NODE_PASS,      // One pass of such an algorithm, over whole maps. It is never in a graph.
} NodeKind;

// Which devices can run an algorithm.
typedef enum {
  NEEDS_ANY_DEVICE,
  NEEDS_SORTING, // A device that can sort all of the node's pixels at once.
  NEEDS_CPU,     // It works on the pixels in memory.
  NEEDS_OPENGL,  // It calls device/gl/drawing.h.
} DeviceNeed;

typedef struct Node Node;

// Where a node is about to be computed.
typedef struct {
  Rect rect;
  int64_t slice;
  const Summary *measured; // What the node's `measurement` found, for each input of the reduction.
} Placement;

// The layers above define these.
struct Work;
struct Workspace;

typedef void NativeKernel(const struct Work *work);

// Starts a Kernel with what the build has found under that name: `name`, `native`, and from a
// shader file `shader`, `params_type`, `params_size` and `outputs`. It needs device/cpu/glsl.h.
#define KERNEL_OF(name) KERNEL_OF_##name

typedef struct {
  const char *name; // Picks the kernel among those of its shader file.
  NodeKind kind;
  const char *params_type; // The name of the parameters' struct in GLSL.
  size_t params_size;
  int outputs; // The most buffers that it writes.
  double cost; // About how many nanoseconds a pixel takes on one core.

  bool makes_new_values; // The result does not have the precision of a file that the node reads.
  bool handles_edges;    // A local node that mixes no opposite edges, even where its input ends.

  // Optional: adapts a copy of the parameters to the rectangle that is about to be computed.
  void (*place)(const Node *node, const Placement *at, void *params);

  // Optional, for a local node: the rectangle that it reads of its inputs, in place of their reach.
  Rect (*footprint)(const Node *node, Rect rect);

  // For a pass: how many of its first inputs it reads with `map_ahead`, beyond the next pixel.
  int far_inputs;

  // If not zero, a local node makes a file's samples of this many bits, and no other node reads it.
  int sample_bits;

  NativeKernel *native[VECTOR_LEVELS]; // The code for the CPU.
  const char *shader;                  // The code for a GPU: a path within shaders/.

  // Optional: a compute shader with the same results as `shader`, and its work groups, or else one.
  struct {
    const char *shader;
    void (*groups)(const void *params, Rect rect, int groups[2]);
    // The shader is slow to compile and to load, so it is used only where the node costs this much
    // over all the pixels and jobs of a command.
    double least_cost;
    bool streams; // It can write 8-bit samples straight to mapped memory.
  } tuned;

  // In place of that code: a function that makes the node's results with many calls to a device.
  void (*algorithm)(struct Workspace *space);
  DeviceNeed needs;
  bool reads_far; // Some of the algorithm's passes have `far_inputs`.

  // For a reduction: whether it finds the mean and deviation as well as the range; and optionally a
  // check of the result, which may fail the run or write a warning.
  bool moments;
  bool (*examine)(const Node *node, const Summary *summaries, Line *warning, Error *error);
} Kernel;
