// A node applies one kernel to the results of earlier nodes. It never changes once it is in a
// graph. Results such as measurements are stored in the run.
#pragma once

#include "base/rect.h"
#include "graph/kernel.h"
#include "graph/picture.h"

typedef struct {
  const Node *node;
  int reach_x, reach_y; // For a local node: how many of the input's pixels it reads to each side.
  int channel;          // For a pointwise node: which channel of the input it reads.
  // For the mipmaps of a volume. If not zero, slice z reads the input's slice 2z + finer_slice - 1.
  int finer_slice;
  // A control input, such as a mask or a displacement. The node's values do not come from it.
  bool steers;
} Input;

typedef struct {
  int64_t first, count;
} SliceRange;

// How messages name the step that a node belongs to.
typedef struct {
  const char *label;  // Such as "--blur 2".
  const char *origin; // Its recipe and line; may be NULL.
} StepName;

// What lies past the picture's edges along one axis. If a node's inputs differ, the node takes the
// value that comes last in this list.
typedef enum {
  EDGES_INHERITED, // graph_add takes the inputs' edges, or EDGES_CONTINUE if there are no inputs.
  EDGES_EITHER,    // The edges make no difference, as for a constant.
  EDGES_END,       // The picture ends. A seamless job still repeats the node, but with a seam.
  EDGES_CONTINUE,  // The picture tiles, or with --no-seamless it continues without end.
} Edges;

// Whether a node's source files have NaN pixels. Resampling skips both kinds of hole, and other
// filters skip only HOLES_IN_MEASUREMENTS.
typedef enum { HOLES_NONE, HOLES_NAN, HOLES_IN_MEASUREMENTS } Holes;

// The properties that a node inherits from its inputs, so that steps need not pass them on.
typedef struct {
  Edges edges[2]; // For x and y.
  // The bit depth that preserves the values of the source files; 0 if there are none.
  int file_bits;
  Holes holes;
  unsigned layerings; // A bit for the Layering of each source file that has slices.
  // With --no-seamless: the step that cropped an endless image to the picture; may be NULL.
  const StepName *cut_by;
} Lineage;

struct Node {
  const Kernel *kernel;
  const void *params;  // In std140 layout.
  const char *defines; // Lines to put before the shader's source; may be NULL.
  const void *data;    // For the kernel's callbacks. Nodes are compared by this pointer.
  uint64_t data_hash;  // Of what `data` holds, unless that is the picture. See `is_repeatable`.
  const float *table;  // A lookup table with four floats in each entry; may be NULL.
  int table_entries;
  int input_count;
  Input inputs[MAX_INPUTS];
  // A global node may have extra results, numbered from 1. Each extra result is a global node with
  // no code, whose only input is the node that computes it.
  int result;
  const Node *measurement; // A reduction that must be done first; may be NULL.
  // An algorithm's temporary memory on each kind of device, in bytes per pixel.
  int cpu_scratch, gpu_scratch;
  // This local or pointwise node gets a sweep of its own, and its whole result is kept. Otherwise
  // the node that reads it would need too much of the picture at once.
  bool is_kept_whole;
  int sample_steps; // If not zero, each value is an integer from 0 to this, divided by this.

  // ---- graph_add gives each of these its default when it is zero ----

  // Default: the picture's size, or for a pointwise or local node the size of its last input. A
  // seamless node repeats with this period.
  Size size;
  int channels; // Default: 1. Only a GPU can hold a node of 4 channels.
  // Default: the fewest that an input has, or the picture's. It is fewer than the picture's only
  // from a global node that lays the slices out flat.
  int64_t slices;
  SliceRange reads; // Default: all its slices. Only reductions and global nodes may read fewer.
  double cost;      // Default: the kernel's cost.
  // An upper bound on the magnitude of the values; infinite if one may be NaN. Default: the largest
  // of the inputs' bounds and 1.
  double bound;
  Lineage lineage;

  // ---- graph_add sets these ----

  int index; // Greater than the index of every input.
  const StepName *step;
  uint64_t hash; // Of all that decides its pixels, so it holds in any graph of this process.
  // Whether the hash is complete, and so may name a result that a later run reuses. It is not if
  // the node or an ancestor has `data` without a hash, or may differ between devices.
  bool is_repeatable;
  bool needs_gpu; // The node or an ancestor has only GLSL.
};

// Several nodes of one kernel, as a single node with an output for each. It starts as a copy of the
// first node, and Kernel.join adds the others.
struct Joint {
  Node node;
  void *params; // These two replace the node's own.
  Line defines;
};

static inline NodeKind node_kind(const Node *node) {
  return node->kernel->kind;
}

// Whether the node is computed all at once rather than in tiles. Reads past the edges of such a
// node wrap or clamp.
static inline bool node_is_whole(const Node *node) {
  return node_kind(node) == NODE_GATHER || node_kind(node) == NODE_GLOBAL;
}

// The axis is 0 for x and 1 for y.
static inline bool node_ends(const Node *node, int axis) {
  return node->lineage.edges[axis] == EDGES_END;
}

static inline bool node_ends_anywhere(const Node *node) {
  return node_ends(node, 0) || node_ends(node, 1);
}

// The axes along which the node repeats, as a mask: 1 for x and 2 for y.
static inline int wrapping_axes(const Picture *picture, const Node *node) {
  return picture->seamless ? !node_ends(node, 0) + 2 * !node_ends(node, 1) : 0;
}

enum { BOTH_AXES = 3 };

static inline bool node_runs_on_cpu(const Node *node) {
  const Kernel *kernel = node->kernel;
  return kernel->kind == NODE_REDUCE || node->result > 0 || kernel->native[0] ||
         (kernel->algorithm && kernel->needs != NEEDS_OPENGL);
}

static inline bool node_runs_on_gpu(const Node *node) {
  const Kernel *kernel = node->kernel;
  return kernel->kind == NODE_REDUCE || node->result > 0 || kernel->shader ||
         (kernel->algorithm && kernel->needs != NEEDS_CPU);
}

static inline bool node_is_result_of(const Node *node, const Node *maker) {
  return node == maker || (node->result > 0 && node->inputs[0].node == maker);
}

// The rectangle of an input that the node reads to compute `rect`. If the input has another size,
// `rect` is first scaled to that size, and then grown by the reach.
Rect node_footprint(const Node *node, const Input *input, Rect rect);

// Both put the step's name before the error's message, and return false.
bool step_blame(const StepName *step, Error *error);

static inline bool node_blame(const Node *node, Error *error) {
  return step_blame(node->step, error);
}
