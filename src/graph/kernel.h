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
  NODE_POINTWISE, // Reads the same pixel of each input. Chains of these nodes are fused.
  NODE_LOCAL,     // Reads the rectangle that node_footprint gives.
  NODE_GATHER,    // Reads anywhere in one slice of its inputs, and makes that whole slice.
  NODE_REDUCE,    // Reads all pixels, and gives a Summary of each input.
  NODE_GLOBAL,    // Reads all pixels, and makes all its slices with an algorithm.
  NODE_PASS,      // One pass of such an algorithm, over whole maps. It is never in a graph.
} NodeKind;

// Which devices can run an algorithm.
typedef enum {
  NEEDS_ANY_DEVICE,
  NEEDS_STORAGE, // It sorts or labels, for which a GPU needs a storage buffer of all the pixels.
  NEEDS_CPU,     // The algorithm works on pixels in host memory.
  NEEDS_OPENGL,  // The algorithm calls device/gl/drawing.h.
} DeviceNeed;

typedef struct Node Node;

// Where a node is about to be computed.
typedef struct {
  Rect rect;
  int64_t slice;
  // The results of the node's `measurement`, one for each of that reduction's inputs.
  const Summary *measured;
} Placement;

typedef struct Joint Joint;

// The layers above define these.
struct Work;
struct Workspace;

typedef void NativeKernel(const struct Work *work);

// Put this first in a Kernel's initialiser. It sets the members that the build found for that name:
// `name` and `native`, and for a shader file also `shader`, `params_type`, `params_size` and
// `outputs`. Include device/cpu/glsl.h to use it.
#define KERNEL_OF(name) KERNEL_OF_##name

typedef struct {
  const char *name; // Picks the kernel among those of its shader file.
  NodeKind kind;
  const char *params_type; // The name of the parameters' struct in GLSL.
  size_t params_size;
  int outputs; // The most buffers that it writes.
  double cost; // About how many nanoseconds a pixel takes on one core.

  bool makes_new_values; // The result does not inherit the bit depth of the input files.
  bool handles_edges;    // The kernel itself avoids wrapping around an input that does not tile.

  // Optional: adapts a copy of the parameters to the rectangle that is about to be computed.
  void (*place)(const Node *node, const Placement *at, void *params);

  // Optional, for a local node: the input rectangle that `rect` needs. Overrides the inputs' reach.
  Rect (*footprint)(const Node *node, Rect rect);

  // Optional: lets one stage compute several nodes of this kernel that follow each other in the
  // graph, so that they share work. It makes `next` the joint's last output, or returns false and
  // changes nothing. Each node is still dropped if nothing reads it.
  bool (*join)(Joint *joint, const Node *next);

  // Optional, for a pointwise kernel: an int among its parameters that has few values and chooses
  // between code. A fused shader takes it as a constant, and so compiles and runs faster.
  struct {
    const char *name;
    size_t offset;
  } specialized;

  // For a pass: how many inputs, from the first, it reads with `map_ahead` beyond one pixel. For
  // an algorithm it is only a flag: 1 if any of its passes has such inputs. Its maps then get wide
  // margins.
  int far_inputs;

  // If not zero, this local kernel writes a file's samples of this many bits rather than floats,
  // and no other node reads its result.
  int sample_bits;

  NativeKernel *native[VECTOR_LEVELS]; // The code for the CPU.
  const char *shader;                  // The code for a GPU: a path within shaders/.

  // Optional: a faster compute shader with the same results as `shader`.
  struct {
    const char *shader;
    // The pixels that a work group covers along each axis. If that varies, `groups` counts the work
    // groups instead. With neither, one group runs.
    int group_pixels[2];
    void (*groups)(const void *params, Rect rect, int groups[2]);
    // The shader is slow to compile and load, so it is used only if the node's total cost, over all
    // the pixels and jobs of a command, is at least this.
    double least_cost;
    bool streams; // The shader can write 8-bit samples straight to mapped memory.
  } tuned;

  // Instead of `native` and `shader`: a function that makes the node's results in many passes.
  void (*algorithm)(struct Workspace *space);
  DeviceNeed needs;

  // For a reduction. `moments` asks for the mean and deviation as well as the range. `examine` is
  // an optional check of the result, which may fail the run or write a warning.
  bool moments;
  bool (*examine)(const Node *node, const Summary *summaries, Line *warning, Error *error);
} Kernel;
